"""Tasks that take several steps: opening, saving, importing and exporting."""
