"""The GM's own actions: rulings, gear, time and experience. None needs a campaign."""
