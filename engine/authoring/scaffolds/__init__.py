"""The first files of a universe or a house rule."""
