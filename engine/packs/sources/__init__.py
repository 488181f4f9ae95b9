"""A pack's files, from a folder, an archive or a Python package."""
