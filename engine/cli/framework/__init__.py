"""Declaring a command, parsing its words, and showing its help."""
