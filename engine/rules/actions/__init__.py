"""Each action is one typed value, and gives one typed result."""
