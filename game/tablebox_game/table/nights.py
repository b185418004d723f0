"""From one evening to the next: clearing the seats, and starting or resuming a campaign."""

from msgspec.structs import replace

from tablebox_game.storage.records import Campaign, Party
from tablebox_game.table.moves import opening, put_away
from tablebox_game.table.state import TableState


def new_night(state: TableState) -> TableState:
    """A finished game is counted, and one that is still on is abandoned."""
    return opening(_cleared(state, state.tallied), "new_night")


def new_table(state: TableState) -> TableState:
    campaign = Campaign(id=_newest_campaign(state) + 1, party=state.party.id + 1)
    return opening(_cleared(state, campaign), "new_table")


def new_campaign(state: TableState, name: str = "") -> TableState:
    state.between_games("start_campaign")
    campaign = Campaign(id=_newest_campaign(state) + 1, party=state.party.id, name=name)
    return opening(_playing_for(state, campaign), "new_campaign")


def resume_campaign(state: TableState, campaign: Campaign) -> TableState:
    state.between_games("resume_campaign")
    kind = "campaign_resumed" if campaign.name else "unnamed_campaign_resumed"
    return opening(_playing_for(state, campaign), kind, name=campaign.name, number=campaign.id)


def _newest_campaign(state: TableState) -> int:
    return max(state.party.campaign, state.party.campaigns)


def _playing_for(state: TableState, campaign: Campaign) -> TableState:
    moved = put_away(state).with_party(campaign=campaign.id, campaigns=_newest_campaign(state))
    return replace(moved, campaign=campaign)


def _cleared(state: TableState, campaign: Campaign) -> TableState:
    """Seat ids start again. No key is carried over, so no old cookie holds a seat."""
    old = state.party
    party = Party(
        id=old.id + 1,
        campaign=campaign.id,
        campaigns=_newest_campaign(state),
        games=old.games,
        remembered=old.remembered,
        settings=old.settings,
        agreed_date=old.agreed_date,
    )
    return TableState(party=party, campaign=campaign, log=state.log)
