"""Sheets, booklets and charts."""
