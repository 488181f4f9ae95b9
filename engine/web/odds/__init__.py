"""Charts of chances, under one game or two."""
