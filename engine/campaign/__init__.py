"""The saved campaign: its file, journal, undo, switching and upgrades."""
