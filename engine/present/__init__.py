"""Entries as cards and characters as sheets. The terminal, the web and paper only lay them out."""
