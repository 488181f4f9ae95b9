"""The actions that only make sense in a campaign."""
