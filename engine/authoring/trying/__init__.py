"""Trying an effect on sample characters, step by step."""
