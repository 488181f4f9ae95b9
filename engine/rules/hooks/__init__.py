"""The hooks through which packs rule on the game, and the loading of their code."""
