"""Booklets, character sheets and GM screens: one document model, rendered as HTML or as PDF."""
