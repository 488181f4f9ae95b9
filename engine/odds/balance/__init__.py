"""What each entry of a game is worth, and how dangerous each of its NPCs is."""
