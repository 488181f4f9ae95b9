"""Exact odds, duels, simulation and balance, taken from the rules that play the game."""
