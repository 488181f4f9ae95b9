"""The cast, the character builder and the sheet."""
