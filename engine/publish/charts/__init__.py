"""What people see of the odds: reports as plain values, and their SVG and HTML."""
