"""This module turns a record into the frames that the browser steps through, in a review or a puzzle."""

from collections.abc import Sequence

from msgspec import Struct

from chieubai.coach.review import is_choice
from chieubai.core.deal import Deal, Game, Scene, open_hands
from chieubai.core.events import Event
from chieubai.core.record import Record

_LONGEST_NAME = 400
"""The most code points of a name that are shown. A table allows fewer, but an imported record may have any."""


class ReplayFrame(Struct):
    """One moment of a deal as a seat saw it, with every hand for when the player asks to see them."""

    at: int
    """How many moves came before it."""
    choice: bool
    """Whether the seat's next move is one that a review grades."""
    turn: int
    sealed: bool
    over: bool
    winner: int | None
    in_play: bool
    scene: Scene
    events: int
    """How many events the seat has seen by now."""
    hands: list[str]


class ReplayFrames(Struct):
    """A deal's frames for one seat, with what is the same in all of them."""

    game: str
    rules: str
    seat: int
    names: list[str | None]
    events: Sequence[Event]
    frames: list[ReplayFrame]
    record: str


def all_frames(game: Game, record: Record, seat: int) -> ReplayFrames:
    """Returns a frame for each change that the seat saw."""
    deal, shown = game.set_up(record), list[ReplayFrame]()

    def add_frame(at: int) -> None:
        made = _frame(game, deal, record, seat, at)
        if shown and (shown[-1].scene, shown[-1].turn) == (made.scene, made.turn):
            shown.pop()
        shown.append(made)

    add_frame(0)
    for at, (mover, move) in enumerate(record.moves, 1):
        deal.apply(mover, move, pause=True)
        add_frame(at)
        while not (deal.over or deal.due):
            deal.advance()
            add_frame(at)
    return _frames(game, record, deal, seat, shown)


def last_frame(game: Game, record: Record, deal: Deal, seat: int) -> ReplayFrames:
    """Returns only the frame after the record's last move. `deal` is that record, replayed."""
    return _frames(game, record, deal, seat, [_frame(game, deal, record, seat, len(record.moves))])


def names(record: Record, seats: int) -> list[str | None]:
    """Returns each seat's name from the record's Player tags, or None where it has none."""
    return [record.tags.get(f"Player{seat}", "")[:_LONGEST_NAME] or None for seat in range(seats)]


def _frames(game: Game, record: Record, deal: Deal, seat: int, frames: list[ReplayFrame]) -> ReplayFrames:
    return ReplayFrames(
        game.name, deal.rules.text, seat, names(record, deal.seats), deal.events(seat), frames, record.text()
    )


def _frame(game: Game, deal: Deal, record: Record, seat: int, at: int) -> ReplayFrame:
    view = deal.view(seat)
    moves_next = at < len(record.moves) and record.moves[at][0] == seat  # on an offer, several seats are due
    return ReplayFrame(
        at=at,
        choice=moves_next and is_choice(game, view),
        turn=deal.turn,
        sealed=deal.sealed,
        over=deal.over,
        winner=deal.winner,
        in_play=deal.in_play(seat),
        scene=view.scene(),
        events=len(deal.events(seat)),
        hands=open_hands(deal),
    )
