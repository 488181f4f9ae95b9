"""What every layer shares: errors, translation, limits, folders and names."""
