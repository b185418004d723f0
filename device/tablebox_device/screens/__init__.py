"""What the displays show and what the buttons do.

`loop` feeds presses to `navigator`, which picks the `Screen` in front. A screen answers with `pictures`,
which `display_manager` draws. Every game gets `game_screen`, unless it has a better one in `games`.
"""
