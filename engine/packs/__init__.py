"""Packs: their models, reading, layering, the installed library and trust."""
