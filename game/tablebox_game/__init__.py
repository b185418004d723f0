"""The engine: both games, their packs, and the Table that everything else talks to."""
