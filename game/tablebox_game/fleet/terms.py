"""The rulebook's fixed names and numbers."""

TRACKS = ("mood", "war", "asteroid")
BOTTOM = {"mood": 0, "war": -10, "asteroid": 0}
START = {"mood": 5, "war": 0, "asteroid": 5}
TOP = 10
HIGHEST_TOP = 30

LOSSES = {track: f"{track} loss" for track in TRACKS}
WAR_WIN = "war win"
ENDINGS = (WAR_WIN, *LOSSES.values())

ADVANCED = ("blue", "red", "white", "green")
COLOURS = (*ADVANCED, "black", "gold")
EVENT_PHASES = ("i", "ii", "iii", "iv")
SPACES = ("play", "gain", "remove", "effort", "redraw")

DECKS = ("a", "b")
PARTNER = {"a": "b", "b": "a"}
HAND = 4
TOKENS = 3
MOST_ACTIONS = 8  # for one deck in one round, or a card that draws and grants an action could cycle for ever
EXHAUSTION = "exhaustion"
