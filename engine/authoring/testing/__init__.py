"""Pack tests: reading `tests/*.toml`, playing them, and finding the effects that none runs."""
