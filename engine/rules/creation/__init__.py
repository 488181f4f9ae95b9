"""Making characters, and judging whether they are legal."""
