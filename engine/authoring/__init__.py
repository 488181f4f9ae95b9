"""Tools for those who write packs: scaffolds, tests, spreadsheets, releases."""
