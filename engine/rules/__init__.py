"""Characters, actions and encounters, and the hooks through which packs rule on them."""
