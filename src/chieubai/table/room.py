"""The people at a shared table, and what its host has chosen."""

from collections.abc import Collection, Mapping
from itertools import chain, count
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.names import clean_name, is_marked, numbered, shown_name, table_keys

MAX_PEOPLE, MAX_PEOPLE_EVER = 30, 300
SEAT_KEPT_S = 600
FIRST_PERSON = 4
"""People are numbered from here, because a number is also a purse, and 0 to 3 are the CPUs'."""
MAKER = FIRST_PERSON
"""They can always come back, and are the host whenever they are here."""
NOBODY = 0
"""The host and the maker of a public table."""

Gone = Literal["left", "removed"]
Clock = Literal[0, 15, 30, 60]
OfferTime = Literal[2, 4, 6, 10]


class Person(Struct):
    id: int
    player: str
    """The hash of their key."""
    name: str
    seat: int | None = None
    """For the next deal."""
    watching: bool = False
    """By choice, and so not waiting for a seat."""
    gone: Gone | None = None
    bot: bool = False
    public_name: bool = False
    """Whether they go by their public name here, so that it changes when that does."""

    @property
    def shown_name(self) -> str:
        return shown_name(self.name, self.bot)


class Room(Struct):
    game: str
    """For the next deal."""
    host: int = MAKER
    people: list[Person] = []
    clock: Clock = 0
    """Seconds for a turn; 0 is no clock."""
    offer: OfferTime = 6
    hints: bool = True
    rules: dict[str, str] = {}
    """Of the games that aren't being played now."""
    listed: bool = False
    """Whether strangers can find it."""

    @classmethod
    def for_strangers(cls, game: str) -> "Room":
        return cls(game, NOBODY, clock=30, offer=4, hints=False, listed=True)

    @property
    def public(self) -> bool:
        return self.host == NOBODY

    @property
    def maker(self) -> int:
        return NOBODY if self.public else MAKER

    @property
    def members(self) -> list[Person]:
        return [person for person in self.people if not person.gone]

    def copy(self) -> "Room":
        return replace(self, people=[replace(person) for person in self.people], rules=dict(self.rules))

    def find(self, player: str) -> Person | None:
        return next((person for person in self.people if person.player == player), None)

    def member(self, number: int) -> Person:
        for person in self.members:
            if person.id == number:
                return person
        raise Refusal(RefusalCode.NO_PERSON, "that person is not at this table")

    def admit(self, player: str, name: str, seats: int, watch: bool | None = None, bot: bool = False) -> Person:
        person = self.find(player)
        if person and person.gone == "removed":
            if person.id != self.maker:
                raise Refusal(RefusalCode.REMOVED, "the host has removed you from this table")
            name = name or person.name
        if not person and len(self.people) >= MAX_PEOPLE_EVER:
            raise Refusal(RefusalCode.TABLE_FULL, f"a table takes {MAX_PEOPLE_EVER} people in all its life")
        name = self._distinct(clean_name(name), person)
        if not person:
            self.people.append(person := Person(FIRST_PERSON + len(self.people), player, name))
        person.name, person.gone, person.bot = name, None, person.bot or bot
        if watch is not None:
            person.watching = watch and person.seat is None
        self.fill_seats(seats, [person.id])
        return person

    def rename(self, person: Person, name: str) -> None:
        person.name = self._distinct(name, person)

    def move(self, number: int, seat: int | None) -> None:
        """To a seat, changing places with whoever has it; or with None, to watch."""
        person = self.member(number)
        for other in self.members:
            if seat is not None and other.seat == seat:
                other.seat, other.watching = person.seat, person.seat is None
        person.seat, person.watching = seat, seat is None

    def dismiss(self, number: int, how: Gone) -> None:
        person = self.member(number)
        person.gone, person.seat, person.watching = how, None, False

    def fill_seats(self, seats: int, here: Collection[int]) -> None:
        """Those who are waiting take free seats, in the order that they came."""
        for person in self.members:
            if person.seat is not None and person.seat >= seats:
                person.seat = None
        free = [seat for seat in range(seats) if all(person.seat != seat for person in self.members)]
        for person in self.members:
            if free and person.seat is None and not person.watching and person.id in here:
                person.seat = free.pop(0)

    def reseat(self, seats: int, here: Collection[int], absent_for: Mapping[int, float]) -> None:
        """Before a deal. The longest absent give their seats to anyone waiting, and in time lose them anyway."""
        here = [person for person in here if absent_for[person] <= SEAT_KEPT_S]
        self.fill_seats(seats, here)
        for person in sorted(self.members, key=lambda person: -absent_for[person.id]):
            waiting = any(p.seat is None and not p.watching and p.id in here for p in self.members)
            if person.id not in here and (waiting or absent_for[person.id] > SEAT_KEPT_S):
                person.seat = None
                self.fill_seats(seats, here)

    def rightful_host(self, here: list[int]) -> int:
        people = [person for person in here if not self.member(person).bot]
        first_choices = [person for person in (MAKER, self.host) if person in people]
        seated_first = sorted(people, key=lambda person: self.member(person).seat is None)
        return self.host if self.public else next(iter(first_choices + seated_first), self.host)

    def names(self, accounts: tuple[int, ...]) -> dict[int, str]:
        """By seat."""
        return {accounts.index(person.id): person.shown_name for person in self.people if person.id in accounts}

    def accounts(self, seats: int) -> tuple[int, ...]:
        """Whose purse each seat plays for."""
        seated = {person.seat: person.id for person in self.members}
        return tuple(seated.get(seat, seat) for seat in range(seats))

    def _distinct(self, name: str, own: Person | None) -> str:
        """Gives the name, with a number after it if it could be taken for someone else's or for a CPU's."""
        taken = {key for person in self.people if person is not own for key in table_keys(person.name)}
        choices = chain([name], (numbered(name, number) for number in count(2)))
        return next(it for it in choices if taken.isdisjoint(table_keys(it)) and not is_marked(it))
