"""The rulebook's fixed names and numbers."""

from typing import Literal, get_args

TrackId = Literal["mood", "war", "asteroid"]
Colour = Literal["blue", "red", "white", "green", "black", "gold"]
Space = Literal["play", "gain", "remove", "effort", "redraw"]
DeckId = Literal["a", "b"]
Phase = Literal["event", "player", "cleanup", "over"]
Refill = Literal["none", "top_up", "fresh"]
Winner = Literal["crew", "nobody"]

TRACKS: tuple[TrackId, ...] = get_args(TrackId)
BOTTOM = {"mood": 0, "war": -10, "asteroid": 0}
START = {"mood": 5, "war": 0, "asteroid": 5}
TOP = 10
HIGHEST_TOP = 30

LOSSES = {track: f"{track} loss" for track in TRACKS}
WAR_WIN = "war win"
ENDINGS = (WAR_WIN, *LOSSES.values())

ADVANCED = ("blue", "red", "white", "green")
COLOURS: tuple[Colour, ...] = get_args(Colour)
EVENT_PHASES = ("i", "ii", "iii", "iv")
ENVELOPES = "envelopes"
DEALT_PILES = (*(f"phase {phase}" for phase in EVENT_PHASES), ENVELOPES)  # of which a game may use only some
SPACES: tuple[Space, ...] = get_args(Space)

DECKS: tuple[DeckId, ...] = get_args(DeckId)
PARTNER = {"a": "b", "b": "a"}
HAND = 4
TOKENS = 3
MOST_ACTIONS = 8  # for one deck in one round, or a card that draws and grants an action could cycle for ever
EXHAUSTION = "exhaustion"
