"""This is the public Python API: deal, play, read and write records, and ask a CPU.

`docs/bots/python.md` has an example.
Seats are numbered from 0. Moves are text, as records write them.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any, TextIO

from chieubai.core import deal as referee
from chieubai.core.events import net_coins
from chieubai.core.record import BadRecord, read_seat
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import Refusal
from chieubai.core.replay import no_record
from chieubai.lab.players import cpu
from chieubai.plugin import GamePlugin
from chieubai.record_loader import replay_record
from chieubai.registry import GAMES, find_game

__all__ = ["Cpu", "Deal", "Error", "View", "games", "read_deals"]


class Error(ValueError):
    """An illegal move, a bad record, or an unknown game, rule or level. Nothing was changed."""

    line: int | None = None
    """For a bad record, the line of its text that is at fault."""


def games() -> list[str]:
    """Returns the names of the games."""
    return list(GAMES)


@dataclass(frozen=True)
class View:
    """What one seat may know, at one moment."""

    seat: int
    hand: list[str]
    legal: list[str]
    """The seat's legal moves. It is empty unless the seat is due to act."""
    request: dict[str, Any]
    """The whole view, as a request of the bot protocol."""


class Deal:
    """One deal and its referee."""

    tags: dict[str, str]
    """Any tags that the record should carry besides the game's own, such as `Player0`."""

    def __init__(
        self, game: str, rules: str = "standard", *, opener: int | None = None, seed: int | None = None
    ) -> None:
        """Shuffles and deals. Without an `opener`, the deal opens as a table's first does."""
        with _as_error():
            plugin = find_game(game)
            if opener is not None:
                read_seat(str(opener), plugin.game.rulebook.seats(rules))
            self._begin(plugin, plugin.game.shuffle(rules, opener, Random(seed)), {})

    @classmethod
    def from_record(cls, text: str) -> "Deal":
        """Returns the deal of the text's first record, with its moves made."""
        if deal := next(read_deals(text), None):
            return deal
        with _as_error():
            raise no_record()

    @property
    def game(self) -> str:
        return self._game

    @property
    def rules(self) -> str:
        return self._deal.rules.text

    @property
    def seats(self) -> int:
        return self._deal.seats

    @property
    def due(self) -> list[int]:
        """The seats that must now act. Where there are several, they may in any order."""
        return list(self._deal.due)

    @property
    def over(self) -> bool:
        return self._deal.over

    @property
    def winner(self) -> int | None:
        """The seat that has won, if one has."""
        return self._deal.winner

    @property
    def coins(self) -> list[int]:
        """What each seat has won so far."""
        return net_coins(self._deal.transfers, self.seats)

    @property
    def moves(self) -> list[tuple[int, str]]:
        """Each move so far, with its seat."""
        return self._deal.record().moves

    def view(self, seat: int) -> View:
        """Returns what that seat may know now."""
        request = self._deal.view(self._seat(seat)).request()
        return View(seat, request["hand"].split(), request["legal"], request)

    def apply(self, seat: int, move: str) -> None:
        """Makes a move, which may be typed as people do, in English or Vietnamese. Raises Error if it is illegal."""
        with _as_error():
            self._deal.apply(self._seat(seat), move)

    def record(self) -> str:
        """Returns the text of the deal's record so far."""
        if bad := [name for name in self.tags if not re.fullmatch(r"\w+", name)]:
            raise Error(f"a tag's name is letters, digits and _, so it can't be {bad[0]!r}")
        record = self._deal.record()
        record.tags |= {name: str(value) for name, value in self.tags.items() if name.capitalize() not in record.tags}
        return record.text()

    def copy(self) -> "Deal":
        """Returns a separate deal in the same position."""
        return Deal.from_record(self.record())

    def _begin(self, plugin: GamePlugin, deal: referee.Deal, tags: Mapping[str, str]) -> None:
        self._game, self._deal, own = plugin.game.name, deal, deal.record().tags
        self.tags = {name: value for name, value in tags.items() if name not in own}

    def _seat(self, seat: int) -> int:
        with _as_error():
            return read_seat(str(seat), self.seats)


def read_deals(text: str | TextIO) -> Iterator[Deal]:
    """Yields the deal of each record in a text or an open file, reading as it goes. Raises Error at a bad one."""
    for record in read_records(text):
        with _as_error():
            plugin, read, played = replay_record(GAMES, record)
        deal = Deal.__new__(Deal)
        deal._begin(plugin, played, read.tags)
        yield deal


class Cpu:
    """One of the built-in players, for one game."""

    def __init__(self, game: str, level: str = "medium", *, effort: float = 0, seed: int | None = None) -> None:
        """`level` is easy, casual, medium, hard or random. With an `effort` Hard searches, and the table's is 1.

        The first search after an install takes about a minute, to compile.
        """
        with _as_error():
            self._plugin = find_game(game) if effort else find_game(game).without_search()
            self._player = cpu(self._plugin, level, effort, None)
        self._chance = Random(seed)

    def choose(self, view: View) -> str:
        """Returns a legal move: one of `view.legal`, in a game that lists its moves."""
        game = self._plugin.game
        if view.request["game"] != game.name:
            raise Error(f"this CPU plays {game.name}, not {view.request['game']}")
        if not view.legal:
            raise Error(f"seat {view.seat} has no move to make")
        with _as_error():
            return self._player(game.read_request(view.request), self._chance)


@contextmanager
def _as_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Error(str(refusal)) from None
    except BadRecord as bad:
        error = Error(f"line {bad.line}: {bad}")
        error.line = bad.line
        raise error from None
