"""Characters as TOML files, and as plain data in the same layout."""
