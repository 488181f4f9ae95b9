"""The table of play: a game and its people, in memory or in a campaign. Front ends call it."""
