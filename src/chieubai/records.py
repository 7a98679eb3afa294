"""Replays a record of any game, after finding the game from the record's Game tag."""

from typing import NamedTuple

from chieubai.core.deal import Deal, by_game_name
from chieubai.core.parsing import read_records
from chieubai.core.record import BadRecord, Record
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import no_record, replay
from chieubai.kit import Kit, Kits


class Replayed(NamedTuple):
    """A record, with its game's kit and the deal that replaying it gave."""

    kit: Kit
    record: Record
    deal: Deal

    def until(self, at: int) -> "Replayed":
        """Replay only the record's first `at` moves."""
        record = Record(self.record.tags, self.record.moves[:at])
        return Replayed(self.kit, record, replay(self.kit.game, record))


def replayed(kits: Kits, record: Record | BadRecord) -> Replayed:
    """Replay a result of `read_records` in the game that it names. Raise BadRecord if it is one, or can't be played."""
    if isinstance(record, BadRecord):
        raise record
    kit = record.read_tag("Game", lambda name: by_game_name(kits, name))
    return Replayed(kit, record, replay(kit.game, record))


def open_deal(kits: Kits, text: str, seat: int) -> Replayed:
    """Replay the first record in the text. Raise a Refusal if it is bad or has no such seat."""
    try:
        found = replayed(kits, next(read_records(text), no_record()))
    except BadRecord as error:
        raise Refusal(RefusalCode.BAD_LINK, f"line {error.line}: {error}") from None
    if seat >= found.deal.seats:
        raise Refusal(RefusalCode.NO_SEAT, f"this deal has no seat {seat}")
    return found
