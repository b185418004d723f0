"""A simulation's results for people: in words and tables, and drawn as one HTML file."""
