"""Adds the deals that a phone's owner played as someone else's guest to their past deals."""

from msgspec import Struct
from msgspec.structs import replace

from chieubai.core.record_links import unpack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.record_loader import open_deal
from chieubai.service.requests import Count, Id
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.room import FIRST_PERSON, Person, Room
from chieubai.table.saved import SavedTable


class GuestDeal(Struct):
    """A finished deal, as a guest's page queued it."""

    token: str
    """The record, packed as it is in a link."""
    seat: Count
    at: Id
    """When it ended, in Unix time."""


def table_holding(plugins: GamePlugins, player: str, queued: GuestDeal) -> SavedTable:
    """Returns a shared table that holds just this deal, and that the player has left. The host's record is checked.

    The deal's level and hints aren't known, so it doesn't count towards the player's skill.
    """
    plugin, record, deal = open_deal(plugins, unpack(queued.token), queued.seat)
    if not deal.over:
        raise Refusal(RefusalCode.BAD_LINK, "that deal isn't over")
    game = plugin.game
    room = Room(game.name, people=[Person(FIRST_PERSON, player, "", gone="left")])
    accounts = tuple(FIRST_PERSON if seat == queued.seat else seat for seat in range(deal.seats))
    played = CurrentDeal(1, game, deal, accounts, {}, level=None, aids=None)
    saved = replace(played.saved({}), record=record.text())  # with the players' names
    return SavedTable(0, "shared", game.name, room=room, purses=played.purses, deal=saved)
