"""This module has a shared table's room: the people who are or were there, their seats, and the host's options."""

from collections.abc import Collection, Mapping
from itertools import chain, count
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.player_names import clean_name, is_marked, numbered, shown_name, table_keys

MAX_PEOPLE = 30
"""How many people may have a page open at once."""
MAX_PEOPLE_EVER = 300
SEAT_KEPT_S = 600
"""How long an absent person's seat is kept for them, if nobody else is waiting for it."""
HOST_KEPT_S = 180
"""How long an absent host keeps the role."""
FIRST_PERSON = 4
"""People are numbered from here, because a number is also a purse, and 0 to 3 are the CPUs'."""
MAKER = FIRST_PERSON
"""The person who made a private table. They can always come back, and are the host whenever they are present."""
NOBODY = 0
"""How the stored JSON and the protocol write the host and the maker of a public table, which has neither."""

GoneReason = Literal["left", "removed"]
Clock = Literal[0, 15, 30, 60]
OfferTime = Literal[2, 4, 6, 10]


class Person(Struct):
    """A Person is someone who is or was at a shared table. Their `id` is also their purse's account."""

    id: int
    player: str
    """The hash of their key, which is the same at every table."""
    name: str
    seat: int | None = None
    """Their seat at the next deal."""
    watching: bool = False
    """Whether they have chosen to watch, and so aren't waiting for a seat."""
    gone: GoneReason | None = None
    bot: bool = False
    public_name: bool = False
    """Whether they go by their public name here, so that it changes when that does."""

    @property
    def shown_name(self) -> str:
        return shown_name(self.name, self.bot)

    @property
    def waiting(self) -> bool:
        """Whether they have no seat, and would take one."""
        return self.seat is None and not self.watching


class Room(Struct):
    """A Room is a shared table's people and options. The store keeps its fields, except `people`, as JSON."""

    game: str
    """The game of the next deal."""
    host: int = MAKER
    people: list[Person] = []
    clock: Clock = 0
    """The seconds for a turn. 0 means no clock."""
    offer: OfferTime = 6
    """The seconds for which an offer stays open."""
    hints: bool = True
    rules: dict[str, str] = {}
    """The rules last chosen for each game that isn't being played now."""
    listed: bool = False
    """Whether strangers can find the table in the lobby."""
    helps: bool = True
    """Whether pages may offer helps such as Cards seen."""
    title: str = ""
    faces: dict[int, int] = {}
    """The picture that each person has chosen, if any."""
    relay_keys: str = ""
    """The secret keys of a table that a phone hosts. Only the host's page reads them, and a server's table has none."""
    link_renewals: int = 0
    """How many times a phone's table has had its link replaced. The store gives it a new code each time this rises."""

    @classmethod
    def new_public(cls, game: str) -> "Room":
        """Return the empty room of a new public table."""
        return cls(game, NOBODY, clock=30, offer=4, hints=False, listed=True)

    @property
    def public(self) -> bool:
        """Whether this is a public table's room. No other code reads that from the stored `host`."""
        return self.host == NOBODY

    @property
    def on_phone(self) -> bool:
        """Whether the maker's phone runs this table, and reaches the guests through a relay."""
        return bool(self.relay_keys)

    @property
    def maker(self) -> int | None:
        """The person who made the table. A public table has none."""
        return None if self.public else MAKER

    @property
    def members(self) -> list[Person]:
        """The people who haven't left or been removed, in the order that they first came."""
        return [person for person in self.people if not person.gone]

    @property
    def seated(self) -> list[Person]:
        """The members who have a seat at the next deal."""
        return [person for person in self.members if person.seat is not None]

    def copy(self) -> "Room":
        """Return a copy that can be changed without touching this room or its people."""
        people = [replace(person) for person in self.people]
        return replace(self, people=people, rules=dict(self.rules), faces=dict(self.faces))

    def shown_faces(self) -> dict[int, int]:
        """Return the pictures of those who are still here. One who has gone may have asked to be erased."""
        return {it.id: self.faces[it.id] for it in self.people if it.id in self.faces and not it.gone}

    def find(self, player: str) -> Person | None:
        """Return this player's person, even if they have gone. None means that they were never here."""
        return next((person for person in self.people if person.player == player), None)

    def member(self, number: int) -> Person:
        """Return the member with this number, or refuse."""
        for person in self.members:
            if person.id == number:
                return person
        raise Refusal(RefusalCode.NO_PERSON, "that person is not at this table")

    def admit(
        self,
        player: str,
        name: str,
        seats: int,
        watch: bool | None = None,
        bot: bool = False,
        public_name: bool = False,
    ) -> Person:
        """Add a player or let them back in, and seat them if one of the table's `seats` is free."""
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
        person.name, person.public_name = name, public_name
        person.gone, person.bot = None, person.bot or bot
        if watch is not None:
            person.watching = watch and person.seat is None
        self.fill_seats(seats, [person.id])
        return person

    def rename(self, person: Person, name: str) -> None:
        person.name = self._distinct(name, person)

    def move(self, number: int, seat: int | None) -> None:
        """Move a member to a seat, changing places with whoever has it. With None, make them a watcher."""
        person = self.member(number)
        for other in self.members:
            if seat is not None and other.seat == seat:
                other.seat, other.watching = person.seat, person.seat is None
        person.seat, person.watching = seat, seat is None

    def dismiss(self, number: int, how: GoneReason) -> None:
        """Mark a member as having left or been removed, and free their seat."""
        person = self.member(number)
        person.gone, person.seat, person.watching = how, None, False

    def hand_over(self, number: int, to: int) -> None:
        """Let the player who joined as `to` be member `number` from now on. The person `to` leaves.

        The two swap players, so the old browser can come back only as `to`.
        """
        person, newcomer = self.member(number), self.member(to)
        person.player, newcomer.player = newcomer.player, person.player
        self.dismiss(to, "left")

    def drop_out(self, number: int) -> None:
        """Mark a member as having left without saying so. If they were watching, they come back as a watcher."""
        person = self.member(number)
        person.gone, person.seat = "left", None

    def unseat(self, number: int) -> None:
        """Take a member's seat away, and leave them waiting for one."""
        self.member(number).seat = None

    def fill_seats(self, seats: int, present: Collection[int]) -> None:
        """Give the free seats to those in `present` who are waiting, in the order that they first came."""
        for person in self.members:
            if person.seat is not None and person.seat >= seats:
                person.seat = None
        free = [seat for seat in range(seats) if all(person.seat != seat for person in self.members)]
        for person in self.members:
            if free and person.waiting and person.id in present:
                person.seat = free.pop(0)

    def reseat(self, seats: int, present: Collection[int], absent_for: Mapping[int, float]) -> None:
        """Seat people for a deal. The longest absent give way to anyone waiting, and in time lose the seat anyway."""
        present = [person for person in present if absent_for[person] <= SEAT_KEPT_S]
        self.fill_seats(seats, present)
        for person in sorted(self.members, key=lambda person: -absent_for[person.id]):
            waiting = any(other.waiting and other.id in present for other in self.members)
            if person.id not in present and (waiting or absent_for[person.id] > SEAT_KEPT_S):
                person.seat = None
                self.fill_seats(seats, present)

    def rightful_host(self, present: list[int]) -> int:
        """Return who should be host. Of the people present, the maker comes first, then the host, then the seated."""
        people = [person for person in present if not self.member(person).bot]
        first_choices = [person for person in (MAKER, self.host) if person in people]
        seated_first = sorted(people, key=lambda person: self.member(person).seat is None)
        return next(iter(first_choices + seated_first), self.host)

    def names(self, accounts: tuple[int, ...]) -> dict[int, str]:
        """Return the names of the people among these accounts, by seat."""
        return {accounts.index(person.id): person.shown_name for person in self.people if person.id in accounts}

    def accounts(self, seats: int) -> tuple[int, ...]:
        """Return whose purse each seat of the next deal plays for. An empty seat plays for its CPU's."""
        seated = {person.seat: person.id for person in self.members}
        return tuple(seated.get(seat, seat) for seat in range(seats))

    def _distinct(self, name: str, own: Person | None) -> str:
        """Return the name, with a number after it if it could be taken for someone else's or for a CPU's."""
        taken = {key for person in self.people if person is not own for key in table_keys(person.name)}
        choices = chain([name], (numbered(name, number) for number in count(2)))
        return next(choice for choice in choices if taken.isdisjoint(table_keys(choice)) and not is_marked(choice))
