"""The mathematics. Nothing here knows of files or Qt."""
