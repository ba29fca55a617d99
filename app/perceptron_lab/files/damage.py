"""Moving a damaged file of the program's own out of the way."""

from pathlib import Path


def set_aside(path: Path) -> str:
    """Rename the file so that it is not read again, and say in a sentence where it is."""
    aside = path.with_name(f"{path.name}.damaged")
    try:
        path.replace(aside)
    except OSError:
        return f"The file is {path}."
    return f"The file is kept as {aside}."
