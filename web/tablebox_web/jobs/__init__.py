"""Slow work that a phone asks for, such as a pack's PDF, done where it cannot hold up a game.

`runner.JobRunner` starts a process for each of the `orders`. That process is `worker`, which lowers its own
priority and then does the `work`.
"""
