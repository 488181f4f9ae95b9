"""dplus, an unofficial engine for the Système D+ role-playing game."""
