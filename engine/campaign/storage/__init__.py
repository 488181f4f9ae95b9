"""The SQLite file. It holds JSON documents and their journal, and knows no rule."""
