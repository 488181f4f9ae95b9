"""A character: as saved, as bound to a game, and as play leaves them."""
