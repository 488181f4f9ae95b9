"""What a pack may hold: its sections, and the fields of their entries."""
