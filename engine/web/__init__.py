"""The web table and its JSON API."""
