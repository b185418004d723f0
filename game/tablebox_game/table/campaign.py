"""Medals are kept by person, so someone who leaves and comes back under the same name finds theirs."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablebox_game.storage.records import Campaign, Match, Standing
from tablebox_game.table.names import likeness


def counting(campaign: Campaign, match: Match) -> Campaign:
    """The campaign with a game's medals added, if that game is over."""
    if not match.ending:
        return campaign
    earned = [Standing(name, match.ending.medals.get(seat, 0), 1) for seat, name in match.names.items()]
    return _tally(campaign, (*campaign.standings, *earned))


def renaming(campaign: Campaign, was: str, name: str) -> Campaign:
    return _tally(
        campaign,
        (
            replace(one, name=name) if likeness(one.name) == likeness(was) else one
            for one in campaign.standings
        ),
    )


def medals_by_likeness(campaign: Campaign) -> dict[str, int]:
    return {likeness(standing.name): standing.medals for standing in campaign.standings}


def _tally(campaign: Campaign, standings: Iterable[Standing]) -> Campaign:
    people: dict[str, Standing] = {}
    for one in standings:
        so_far = people.get(likeness(one.name), Standing(one.name))
        people[likeness(one.name)] = Standing(one.name, so_far.medals + one.medals, so_far.games + one.games)
    return replace(campaign, standings=tuple(sorted(people.values(), key=lambda one: -one.medals)))
