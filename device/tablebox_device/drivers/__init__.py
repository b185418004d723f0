"""One module to a part of the box: pins, buttons, displays, buzzer, printer and pad.

A driver moves bytes and edges, and knows nothing of games or screens. Any part may be missing, or be
unplugged at any time.
"""
