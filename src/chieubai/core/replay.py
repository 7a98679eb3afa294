"""Rebuilds a deal from its record, by setting it up from the tags and then applying each move."""

from chieubai.core.deal import Deal, Game
from chieubai.core.record import BadRecord, Record, read_seat
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import InputErrorCode, Refusal


def no_record() -> BadRecord:
    """Build the error for text that holds no record."""
    return BadRecord(InputErrorCode.NO_GAME_TAG, 'no record found: one starts with a Game tag, [Game "NAME"]', 1)


def replay(game: Game, record: Record) -> Deal:
    """Return the deal after all of the record's moves. Raise BadRecord at the first tag or move that is refused."""
    try:
        return _replay(game, record)
    except BadRecord as error:
        raise record.blame_mistyped_tag(error) from None


def _replay(game: Game, record: Record) -> Deal:
    deal = game.set_up(record)
    for index, (seat, move) in enumerate(record.moves):
        try:
            deal.apply(seat if seat < deal.seats else read_seat(str(seat), deal.seats), move)
        except Refusal as refusal:
            line = record.move_lines[index] if record.move_lines else len(record.tags) + index + 1
            raise BadRecord.of(refusal, line) from None
    return deal


def resume(game: Game, text: str) -> Deal:
    """Parse the first record in the text, and replay it."""
    record = next(read_records(text), no_record())
    if isinstance(record, BadRecord):
        raise record
    return replay(game, record)
