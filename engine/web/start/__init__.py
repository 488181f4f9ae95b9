"""The first screen: the GM's campaigns, and the universes to start one in."""
