"""How to play, for someone who has never seen the game."""

from tablebox_game.shown import Cards, Section

_STORY = (
    "You are new on the U.S.S. Callister, and you win or lose together.",
    "Push War to the top of its track to beat Valdack. If War, Daly's Mood or Asteroid ever hits "
    "bottom, you lose.",
)

_INTRO = {
    "pack": (
        *_STORY,
        "From round 2, each round opens with an event. Many set a task, which is judged when the round ends.",
        "You each have three actions a round, and take turns. Mostly you will play a card from your hand.",
        "Unless you chose a refill, hands run out: spend an action on Discard and Redraw for 4 new cards.",
        "Your starting cards will not be enough. Gain stronger skills early, and remove the weak ones.",
        "Effort moves any track one step, but clogs your deck with an Exhaustion.",
        "The last event decides the game. And there is an envelope, which is none of your business. Yet.",
    ),
    "table": (
        *_STORY,
        "You play with your own cards, and the box is the board.",
        "When a card moves a track, press the buttons under that track's display, or use a phone.",
        "Press ok to end a round, and back to undo a slip.",
        "You may log each action, and the box will count tokens and limits. Or use your own tokens.",
        "When a card overrules the rulebook, the menu can declare an ending, switch one off or "
        "change a limit.",
    ),
}

_RULES = (
    "Goal: win at once when War reaches its top, which is usually 10. "
    "Lose at once when Mood or Asteroid reaches 0, or War reaches -10.",
    "Set-up: split the basic skills evenly and the crew four and three. Shuffle, and draw 4 each. "
    "Pile the advanced skills by colour, lowest level on top: they are the supply. "
    "Shuffle each of the four event phases, and stack them in order with phase i on top.",
    "A round: turn over an event and resolve it (not in round 1). Choose who starts, then alternate actions, "
    "three each. At cleanup, judge the event's requirement and take back your tokens.",
    "Play Skill, as often as you like: resolve a card from your hand, then discard it.",
    "Gain Skill, once a round for the team: put the top card of a supply pile in your discard pile.",
    "Remove Skill, once a round for the team: get rid of a card in your hand. Advanced and black "
    "cards go back to their piles, basic ones leave the game, and crew cannot be removed.",
    "Effort, twice a round for the team: "
    "move any track one step, then put an Exhaustion in your discard pile.",
    "Discard and Redraw, once a round each: discard your hand and draw 4.",
    "You may pass, and still act later if your partner acts in between.",
    "When you must draw from an empty deck, shuffle your discard pile into a new one.",
    "Cards beat these rules. The envelope stays shut until a card opens it.",
    "Solo: play both decks in turn, with one Effort a round.",
    "Veterans: with Realistic Perspective, tell your partner nothing of your hand. "
    "With Increased Peril, start every track one lower and each deck with an Exhaustion.",
)

HOUSE_RULINGS = (
    "A pack's deciding event lies under phase iv, and a game still on after its cleanup is lost. With real "
    "cards, play goes on until a track or the table ends it.",
    "A pack may hold more events than a game uses, and say how many of each phase are dealt. "
    "They are drawn at random, and nobody sees the rest.",
    "A pack may hold several envelopes, of which one is drawn. Nobody knows which until it is opened.",
    "A card that acts while in hand does so at cleanup, after the event's outcome. One that acts when drawn "
    "does not act in the opening hand. Either is shown as it acts, even under Realistic Perspective.",
    "Both players see an event that is looked at. A buried event goes just above the deciding one.",
    "Black piles never run out unless the pack counts them. "
    "Then a forced gain from an empty pile is skipped, and Effort is closed while no Exhaustion is left.",
    "A removed envelope card leaves the game, unless the card says that it cannot be removed.",
    "The team makes an event's choices. Either player may enter them, and the first answer stands.",
    "When cards disagree, the specific one wins, then the one that forbids, then the later one. So a closed "
    "space stays closed, whatever raises its limit.",
    "No deck takes more than 8 actions in a round.",
    "Unless the pack or your board says otherwise, War starts at 0, and Mood and Asteroid start at 5 of 10.",
)

_READINGS = (
    "You start with 4 cards. Hands have no limit, carry over, and are not refilled unless you "
    "choose that option.",
    "A pass costs no token and is not final. The player phase ends when everyone with tokens has "
    "passed in a row.",
    "A track stops at its ends, and passing a winning or losing end counts as reaching it.",
    "A card resolves in printed order, and the first ending stands. A win and a loss at one moment "
    "is a loss.",
    "A card's effects are not optional: do what you can, and skip what you cannot.",
    "Black cards can be played, which only discards them unless they say more.",
    "What a card lets you gain, remove or draw does not use up that action space.",
    "A requirement counts what the whole team did this round, and is judged at cleanup.",
    "Discard piles and pile sizes are public. You may see each other's hands, except under "
    "Realistic Perspective.",
    "Cards cannot be traded, unless a card says so.",
)


def sections(cards: Cards) -> tuple[Section, ...]:
    rulings = (
        *(f"House ruling: {ruling}" for ruling in HOUSE_RULINGS),
        *(f"Our reading: {reading}" for reading in _READINGS),
    )
    return (
        Section("intro", "Space Fleet in a minute", _INTRO[cards]),
        Section("rules", "The rules", _RULES),
        Section("rulings", "Where the rulebook is silent", rulings),
    )
