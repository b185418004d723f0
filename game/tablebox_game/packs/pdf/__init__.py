"""A pack as a print-and-play PDF. `sheets.print_pack` is the way in; it is slow to import."""
