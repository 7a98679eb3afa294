"""This module tracks the pages that are open at a table, and works out what each must be sent to be up to date.

A page is never sent what it has already: even an unchanged state would tell of another seat's secret move.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from msgspec.structs import replace

from chieubai.table import snapshots
from chieubai.table.attendance import Attendance
from chieubai.table.bans_and_blocks import BansAndBlocks
from chieubai.table.commands import PageConnected
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.effects import SendReply
from chieubai.table.new_deal_vote import NewDealVote
from chieubai.table.replies import DealState, RoomState, TimeLeft
from chieubai.table.room import Room
from chieubai.table.state import TableState
from chieubai.table.turns import TurnManager


@dataclass
class _Page:
    """One open page: whose it is, and the last reply of each kind that it was sent."""

    person: int
    player: str
    bot: bool
    state: DealState | None = None
    room: RoomState | None = None
    clock: object = None
    deal: int = 0
    events: int = 0
    """How many of that deal's events it has been sent."""

    def has_private_news(self, current: CurrentDeal) -> bool:
        """Return whether the page needs a state, though nothing has changed that everyone can see."""
        if self.state is None:
            return True
        return current.offer_open and self.state.moved != current.deal.moves_by(self.state.seat)


class OpenPages:
    """OpenPages is the collection of a table's open pages, by their numbers."""

    def __init__(
        self, state: TableState, attendance: Attendance, vote: NewDealVote, turns: TurnManager, blocks: BansAndBlocks
    ) -> None:
        self._state = state
        self._attendance = attendance
        self._vote = vote
        self._turns = turns
        self._blocks = blocks
        self._pages: dict[int, _Page] = {}
        self._sent_version = -1
        self._sent_deal = 0
        self._sent_room_facts: object = None

    @property
    def numbers(self) -> list[int]:
        return list(self._pages)

    def __contains__(self, number: int) -> bool:
        return number in self._pages

    def person_at(self, number: int) -> int:
        """Return whose page has this number."""
        return self._pages[number].person

    def player_at(self, number: int) -> str:
        """Return the player who opened the page that has this number."""
        return self._pages[number].player

    def add(self, arrival: PageConnected, person: int) -> None:
        self._pages[arrival.page] = _Page(person, arrival.player, arrival.bot)
        self._attendance.page_opened(person)

    def remove(self, number: int, closed_at: float) -> None:
        if page := self._pages.pop(number, None):
            self._attendance.page_closed(page.person, closed_at)

    def resend_state(self, number: int) -> None:
        """Have the page sent the deal's state with the next updates, even if it hasn't changed."""
        self._pages[number].state = None

    def updates(self, now: float) -> Iterator[SendReply]:
        """Yield the replies that bring every page up to date, and remember them as sent."""
        if self._state.room:
            yield from self._room_updates(self._state.room, now)
        if self._state.started:
            yield from self._deal_updates(self._state.current)
            yield from self._clock_updates(self._state.current, now)

    def _room_updates(self, room: Room, now: float) -> Iterator[SendReply]:
        if (facts := self._room_facts(room, now)) == self._sent_room_facts:  # most moves change none of them
            return
        self._sent_room_facts = facts
        for_everyone = snapshots.room_for_everyone(self._state, room, self._attendance, self._vote, now)
        for number, page in self._pages.items():
            own = replace(for_everyone, you=page.person, blocked=self._blocks.blocked_by(room, page.person))
            if own != page.room:
                page.room = own
                yield SendReply(number, own)

    def _room_facts(self, room: Room, now: float) -> object:
        """Return all that the `company` replies depend on. It is cheaper to compare than they are to build."""
        state, current = self._state, self._state.current if self._state.started else None
        away = [self._attendance.why_away(person.id, now) for person in room.members]
        progress = current and (current.number, current.deal.over, current.deal.winner)
        length = state.shown_match.length if state.shown_match else 0
        return room, state.settings, length, away, self._vote.agreed, progress, self.numbers, self._blocks.version

    def _deal_updates(self, current: CurrentDeal) -> Iterator[SendReply]:
        changed = self._state.visible_version != self._sent_version
        previous = current.previous if current.number != self._sent_deal else None
        self._sent_version, self._sent_deal = self._state.visible_version, current.number
        behind = {number: page for number, page in self._pages.items() if changed or page.has_private_news(current)}
        if not behind:
            return
        for_everyone = snapshots.deal_for_everyone(self._state)
        for number, page in behind.items():
            seat = current.seat_of(page.person)
            if (state := snapshots.deal_for_seat(for_everyone, current.deal, seat, page.bot)) != page.state:
                events, first = current.deal.events(seat), page.events if page.deal == current.number else 0
                page.state, page.deal, page.events = state, current.number, len(events)
                yield SendReply(number, replace(state, first_event=first, events=events[first:], previous=previous))

    def _clock_updates(self, current: CurrentDeal, now: float) -> Iterator[SendReply]:
        if (ends := self._turns.shown_deadline(now)) == inf:
            return
        for number, page in self._pages.items():
            may_wait = self._turns.may_extend_offer(page.person, now)
            if (clock := (current.number, current.deal.turn, ends, may_wait)) != page.clock:
                page.clock = clock
                yield SendReply(
                    number, TimeLeft(current.number, current.deal.turn, max(0, round(ends - now, 1)), may_wait)
                )
