"""From parse trees to checked ones: names, types, and what each moment allows."""
