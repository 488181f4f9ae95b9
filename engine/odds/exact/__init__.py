"""Exact odds: every path of the dice through an action."""
