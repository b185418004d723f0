"""The box itself.

`cli` has the commands, and `daemon` wires the Table and the web server to the hardware. `screens` decides
what is shown and what a press does, `printing` what goes on paper, and `drivers` talks to the parts.
`system` deals with the operating system, and `mock` stands in for the parts.
"""
