"""Bots for Space Fleet."""

from tablebox_game.bots import random_bot

BOTS = {"good": random_bot, "random": random_bot}
