"""The rules. `setup` deals, `answers` says what is asked and routes each answer, and `endings` who won.

An answer is worked out on a `move.FleetMove`, and `apply_effects` carries out a card's phrases.
`size_flaws` foresees that a pack would pass the limits, and `cutting` brings a game back within them.
The other modules are each one part of this game.
"""
