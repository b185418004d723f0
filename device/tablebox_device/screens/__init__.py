"""What the displays show and what the buttons do. Screens decide; pictures draw."""
