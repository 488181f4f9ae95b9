"""Warnings for effects that are well formed, and would do nothing or the wrong thing in play."""
