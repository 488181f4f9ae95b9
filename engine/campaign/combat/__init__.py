"""A tracked fight: its order, its rounds, and the steps that fighters share."""
