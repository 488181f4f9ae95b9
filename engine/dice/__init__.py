"""The ladder of dice, and the sources that dice come from."""
