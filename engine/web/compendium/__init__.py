"""A game’s content, to browse and search."""
