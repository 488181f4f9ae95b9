"""From the files of a game's packs to its content. A cached game needs none of this."""
