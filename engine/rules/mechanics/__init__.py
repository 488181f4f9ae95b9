"""The rules that all editions share. They ask the hooks for the rest."""
