"""Odds by playing many times, on one process or several."""
