"""Checks a bot protocol request, for a game whose table can be rebuilt from the leader and the moves so far."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated, TypeVar

import msgspec

from chieubai.core.deal import Json
from chieubai.core.refusal import InputErrorCode, Unreadable, quoted
from chieubai.core.rulebook import Rulebook

R = TypeVar("R")
_Seat = Annotated[int, msgspec.Meta(ge=0)]


class HistoryRequest(msgspec.Struct):
    """The fields that such a request must have. Any others follow from these, and are ignored."""

    seat: _Seat
    leader: _Seat
    hand: str
    legal: Annotated[list[str], msgspec.Meta(min_length=1)]
    rules: str = ""
    history: list[tuple[_Seat, str]] = []

    @classmethod
    def read(cls, data: Json, rulebook: Rulebook[R]) -> "tuple[HistoryRequest, R]":
        """Return the request and its rules. Raise a Refusal or msgspec's ValidationError if it is invalid."""
        request = msgspec.convert(data, cls)
        if max(request.seat, request.leader) >= (seats := rulebook.seats(request.rules)):
            raise bad_request(f"seats are 0 to {seats - 1}")
        return request, rulebook.read(request.rules)

    def impossible_move(self, number: int) -> Unreadable:
        """Build the refusal for a move of the history, counted from 1."""
        seat, text = self.history[number - 1]
        return bad_request(f"history's move {number} can't be made then: seat {seat}, {quoted(text)}")

    def require_mover(self, turn: int | None, held: int, counts: Sequence[int]) -> None:
        """Refuse the request unless the history leaves its seat to move, with as many cards as its hand has."""
        if turn != self.seat:
            raise bad_request(f"history says that {'the deal is over' if turn is None else f'seat {turn} is to move'}")
        if held != counts[self.seat]:
            raise bad_request(f"hand has {held} cards, but history leaves it {counts[self.seat]}")

    @staticmethod
    def require_legal(offered: Iterable[str], allowed: Collection[str]) -> None:
        """Refuse the request if it offers a move that the rules don't allow."""
        if impossible := [move for move in offered if move not in allowed]:
            raise bad_request(f"legal holds {quoted(impossible[0])}, which this hand can't play now")


def bad_request(fault: str) -> Unreadable:
    return Unreadable(InputErrorCode.BAD_REQUEST, fault)
