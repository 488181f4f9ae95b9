"""An effect in words, for players."""
