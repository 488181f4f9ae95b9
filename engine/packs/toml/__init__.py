"""Reading a TOML file, and finding the line of each of its values."""
