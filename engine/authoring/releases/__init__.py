"""From a pack's folder to another table: versions, repositories and removal."""
