"""Reading and writing. Nothing here knows of Qt."""
