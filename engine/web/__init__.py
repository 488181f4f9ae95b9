"""The web table. It shows what the engine says and calls its actions: it holds no rule."""
