"""This module makes every change to a shared table's room: who is let in, who sits where, and who is the host."""

from collections.abc import Mapping
from math import inf

from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.bans_and_blocks import BansAndBlocks
from chieubai.table.commands import PageConnected
from chieubai.table.room import FIRST_PERSON, HOST_KEPT_S, MAX_PEOPLE, Person, Room
from chieubai.table.saved import OWNER, LobbyListing, PublicNameAndBlocks
from chieubai.table.state import TableState

MAX_PAGES_A_PERSON = 20


class Seating:
    """Seating admits, seats and removes people. It changes a copy of the room, so that a refusal changes nothing."""

    def __init__(self, state: TableState, attendance: Attendance, blocks: BansAndBlocks) -> None:
        self._state = state
        self._attendance = attendance
        self._blocks = blocks

    def require_host(self, person: int) -> None:
        if not self._is_host(person):
            raise Refusal(RefusalCode.NOT_HOST, "only the host may do that")

    def admit(self, arrival: PageConnected, now: float) -> int:
        """Let a page in, or refuse it. Return its person's number. Someone who is a member already needs no name."""
        if self._state.room is None:
            self._require_space_for_page(OWNER)
            return OWNER
        room, seats = self._state.room.copy(), self._state.next_seats
        self._blocks.check_arrival(room, arrival, now)
        known = room.find(arrival.player)
        if arrival.again and not known:
            raise Refusal(RefusalCode.LEFT, "you are no longer at this table")  # they have been erased
        person = known.id if known else FIRST_PERSON + len(room.people)
        watch = arrival.watch if arrival.stranger else None
        self._require_space_for_page(person)
        if len(self._attendance.connected - {person}) >= MAX_PEOPLE and not self._may_pass_crowd(room, known, watch):
            raise Refusal(RefusalCode.TABLE_FULL, f"a table holds {MAX_PEOPLE} people at once")
        name = known.name if known and arrival.stranger else arrival.name
        if public_name := self._goes_by_public_name(arrival, known):
            name = arrival.profile.name or (known.name if known else None)
        if not known or known.gone or name is not None:
            room.admit(arrival.player, name or "", seats, watch, arrival.bot, public_name)
        room.fill_seats(seats, [person])
        self._stage(replace(room, host=person) if person == room.maker else room)
        return person

    def follow_public_names(self, profiles: Mapping[str, PublicNameAndBlocks]) -> None:
        """Rename the members who go by their public name here, if that name has changed."""
        room = self._state.require_room().copy()
        for person in room.members:
            if person.public_name and (name := profiles.get(person.player, PublicNameAndBlocks()).name) not in (
                "",
                person.name,
            ):
                room.rename(person, name)
        self._stage(room)

    def change_seat(self, asker: int, person: int, seat: int | None) -> None:
        """Move a person, from the next deal. Anyone may take a free seat or stand up; only the host moves others."""
        room, seats = self._state.require_room().copy(), self._state.next_seats
        if person != asker or any(other.seat == seat for other in room.seated):
            self.require_host(asker)
        if seat is not None and seat >= seats:
            raise Refusal(RefusalCode.NO_SEAT, f"seats are 0 to {seats - 1}")
        room.move(person, seat)
        self._stage(room)

    def choose_face(self, person: int, face: int) -> None:
        """Set the picture that the table shows for a person."""
        room = self._state.require_room().copy()
        if room.faces.get(person, 0) != face:
            room.faces[person] = face
            self._stage(room)

    def remove(self, asker: int, person: int) -> None:
        """Let a person leave, or let the host remove them. A CPU finishes their deal."""
        room = self._state.require_room().copy()
        if person != asker:
            self.require_host(asker)
        room.dismiss(person, "left" if person == asker else "removed")
        self._stage(room)

    def change_options(self, options: Mapping[str, object], seats: int, now: float) -> None:
        """Set these fields of the room, and seat people for a next deal that has so many seats."""
        before = self._state.require_room()
        room = replace(before.copy(), **options)
        if before.listed and not room.listed:
            self._dismiss_passers_by(room, now)
        room.fill_seats(seats, self._attendance.present(now))
        self._stage(room)

    def follow_attendance(self, now: float) -> None:
        """Make the changes that nobody asks for: the banned leave a listed table, and an absent host is replaced."""
        if not (room := self._state.room):
            return
        if room.listed and (banned := [person.id for person in room.members if self._blocks.is_banned(person)]):
            room = room.copy()
            for person in banned:
                room.drop_out(person)
            self._stage(room)
        expected = [room.host] if now < self._host_kept_until(room) else []
        if (host := room.rightful_host([*self._attendance.present(now), *expected])) != room.host:
            self._stage(replace(room, host=host))

    def next_host_change(self, now: float) -> float:
        """Return the time at which an absent host will lose the role."""
        room = self._state.room
        return at if room and (at := self._host_kept_until(room)) > now else inf

    def prepare_for_deal(self, now: float) -> None:
        """Settle who sits where in the deal that is about to begin."""
        if not self._state.room:
            return
        room = self._state.room.copy()
        if room.listed:
            self._separate_blocked(room, now)
        present = [person.id for person in room.members if person.id in self._attendance.present(now)]
        self._reseat(room, present, now)
        self._stage(room)

    def lobby_listing(self, now: float) -> LobbyListing | None:
        """Return what the lobby should show of this table, or None if it should not be listed."""
        room = self._state.room
        if not (room and room.listed):
            return None
        present = self._attendance.present(now)
        if not (present or self._stays_listed_when_empty()):
            return None
        return LobbyListing(self._state.next_seats - len(room.seated), tuple(present))

    def _stage(self, room: Room) -> None:
        self._state.set_room(room)

    def _host_kept_until(self, room: Room) -> float:
        if all(person.id != room.host for person in room.members):
            return -inf
        return self._attendance.away_since(room.host) + HOST_KEPT_S

    def _require_space_for_page(self, person: int) -> None:
        if self._attendance.page_count(person) >= MAX_PAGES_A_PERSON:
            raise Refusal(RefusalCode.TOO_MANY_PAGES, f"this table is open in {MAX_PAGES_A_PERSON} pages already")

    def _separate_blocked(self, room: Room, now: float) -> None:
        """Dismiss anyone who is present with someone they have blocked. So a block drives nobody else out."""
        present = [room.member(person) for person in self._attendance.present(now)]
        for person in present:
            if any(self._blocks.has_blocked(person, other) and not other.gone for other in present):
                room.dismiss(person.id, "left")

    def _dismiss_passers_by(self, room: Room, now: float) -> None:
        """Dismiss those who only looked in and went away, so that they lose their way back to an unlisted table."""
        ever_dealt_in = self._state.current.purses if self._state.started else {}
        staying = (*self._attendance.present(now), *ever_dealt_in, room.maker)
        for person in room.members:
            if person.seat is None and person.id not in staying:
                room.dismiss(person.id, "left")

    # A phone's table answers these differently.

    def hand_over(self, asker: int, person: int, to: int) -> None:
        """Let the host give a guest's seat and purse to that guest's new browser, which has joined as `to`."""
        raise Refusal(RefusalCode.NOT_ON_PHONE, "on a server, a player's private link brings their seat along")

    def renew_link(self, asker: int) -> None:
        """Let the host replace the invitation, so that the old one lets nobody new in."""
        raise Refusal(RefusalCode.NOT_ON_PHONE, "only a table that a phone hosts can be given a new link")

    # A public table answers these differently.

    def _is_host(self, person: int) -> bool:
        return person == self._state.require_room().host

    def _may_pass_crowd(self, room: Room, known: Person | None, watch: bool | None) -> bool:
        """Whether the arrival is let in though the table is full. A crowd locks out neither a player nor the maker."""
        return known is not None and (known.id == room.maker or known in room.seated)

    def _goes_by_public_name(self, arrival: PageConnected, known: Person | None) -> bool:
        return known.public_name and arrival.name is None if known else arrival.stranger

    def _reseat(self, room: Room, present: list[int], now: float) -> None:
        absent_for = {person.id: self._attendance.absent_for(person.id, now) for person in room.members}
        room.reseat(self._state.next_seats, present, absent_for)

    def _stays_listed_when_empty(self) -> bool:
        return False
