"""What must hold for any input to the parsers written here. Each module has `SEEDS` and `check`."""
