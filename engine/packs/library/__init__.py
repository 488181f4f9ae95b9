"""The packs that a user has: finding, listing, installing and trusting them."""
