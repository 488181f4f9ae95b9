"""A duel as a Markov chain, and its solution."""
