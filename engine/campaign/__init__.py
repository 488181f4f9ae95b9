"""Campaigns: one SQLite file with the settings, the pinned packs, the cast and a journal."""
