"""Replays a record of any game, after finding the game from the record's Game tag."""

from typing import NamedTuple

from chieubai.core.deal import Deal, by_game_name
from chieubai.core.record import BadRecord, Record
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import no_record, replay
from chieubai.plugin import GamePlugin, GamePlugins


class ReplayedRecord(NamedTuple):
    """A record, with its game's plugin and the deal that replaying it gave."""

    plugin: GamePlugin
    record: Record
    deal: Deal

    def until(self, at: int) -> "ReplayedRecord":
        """Replay only the record's first `at` moves."""
        record = Record(self.record.tags, self.record.moves[:at])
        return ReplayedRecord(self.plugin, record, replay(self.plugin.game, record))


def replay_record(plugins: GamePlugins, record: Record | BadRecord) -> ReplayedRecord:
    """Replay a result of `read_records` in the game that it names. Raise BadRecord if it is one, or can't be played."""
    if isinstance(record, BadRecord):
        raise record
    plugin = record.read_tag("Game", lambda name: by_game_name(plugins, name))
    return ReplayedRecord(plugin, record, replay(plugin.game, record))


def open_deal(plugins: GamePlugins, text: str, seat: int) -> ReplayedRecord:
    """Replay the first record in the text. Raise a Refusal if it is bad or has no such seat."""
    try:
        found = replay_record(plugins, next(read_records(text), no_record()))
    except BadRecord as error:
        raise Refusal(RefusalCode.BAD_LINK, f"line {error.line}: {error}") from None
    if seat >= found.deal.seats:
        raise Refusal(RefusalCode.NO_SEAT, f"this deal has no seat {seat}")
    return found
