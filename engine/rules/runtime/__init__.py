"""What the rules run on: a play, its fighters, its dice, its effects and its story."""
