"""A section of a pack, to and from a spreadsheet."""
