"""Changes to a table's settings and, at a shared one, to its company."""

from collections.abc import Mapping
from math import inf

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kit, Kits
from chieubai.table.attendance import Attendance
from chieubai.table.commands import Arrive
from chieubai.table.messages import ChangeSettings
from chieubai.table.room import FIRST_PERSON, MAX_PEOPLE, Room
from chieubai.table.saved import OWNER, Profile, Settings
from chieubai.table.state import TableState

MAX_PAGES_A_PERSON = 20

_SHARED_ONLY = ("clock", "game", "hints", "listed", "offer")


class Hosting:
    def __init__(self, ledger: TableState, attendance: Attendance) -> None:
        self._ledger = ledger
        self._attendance = attendance

    def require_company(self) -> Room:
        if self._ledger.company is None:
            raise Refusal(RefusalCode.NOT_SHARED, "that is only for a shared table")
        return self._ledger.company

    def require_host(self, person: int) -> None:
        if person != self.require_company().host:
            raise Refusal(RefusalCode.NOT_HOST, "only the host may do that")

    def admit(self, arrival: Arrive) -> int:
        """The person's number. Someone who is here already needs no name."""
        if self._ledger.company is None:
            return self._require_room(OWNER)
        company, seats = self.require_company().copy(), self._ledger.next_seats
        known = company.find(arrival.player)
        if arrival.again and not known:
            raise Refusal(RefusalCode.LEFT, "you are no longer at this table")  # they have been erased
        watch = arrival.watch if arrival.stranger else None
        sits = company.public and not watch and sum(it.seat is not None for it in company.members) < seats
        person = self._require_room(known.id if known else FIRST_PERSON + len(company.people), sits)
        public_name = company.public or (known.public_name and arrival.name is None if known else arrival.stranger)
        name = known.name if known and arrival.stranger else arrival.name
        if public_name:
            name = arrival.profile.name or (known.name if known else None)
        if not known or known.gone or name is not None:
            company.admit(arrival.player, name or "", seats, watch, arrival.bot).public_name = public_name
        company.fill_seats(seats, [person])
        if person == company.maker:
            company.host = person
        self._ledger.set_company(company)
        return person

    def follow_public_names(self, profiles: Mapping[str, Profile]) -> None:
        """Renames those who go by their public name here, if it has changed."""
        company = self.require_company().copy()
        for person in company.members:
            if person.public_name and (name := profiles.get(person.player, Profile()).name) not in ("", person.name):
                company.rename(person, name)
        self._ledger.set_company(company)

    def seat(self, asker: int, person: int, seat: int | None) -> None:
        """From the next deal. Anyone may take a free seat or stand up; only the host moves others."""
        company, seats = self.require_company().copy(), self._ledger.next_seats
        if person != asker or any(other.seat == seat is not None for other in company.members):
            self.require_host(asker)
        if seat is not None and seat >= seats:
            raise Refusal(RefusalCode.NO_SEAT, f"seats are 0 to {seats - 1}")
        company.move(person, seat)
        self._ledger.set_company(company)

    def remove(self, asker: int, person: int) -> None:
        """Leave, or as the host remove someone. A CPU finishes their deal."""
        company = self.require_company().copy()
        if person != asker:
            self.require_host(asker)
        company.dismiss(person, "left" if person == asker else "removed")
        self._ledger.set_company(company)

    def reseat(self, now: float) -> None:
        if self._ledger.company:
            company = self.require_company().copy()
            absent_for = {person.id: self._attendance.absent_for(person.id, now) for person in company.members}
            here = self._attendance.here(now)
            if company.public:  # a deal there is rated, so nobody is dealt in behind their back
                here = list(self._attendance.attentive.intersection(here))
                absent_for = {person: 0 if person in here else inf for person in absent_for}
            company.reseat(self._ledger.next_seats, here, absent_for)
            self._ledger.set_company(company)

    def pass_host(self, now: float) -> None:
        """To someone who is here, if the host isn't."""
        company, here = self._ledger.company, self._attendance.here(now)
        if company and here and (host := company.rightful_host(here)) != company.host:
            self._ledger.set_company(msgspec.structs.replace(company, host=host))

    def change_settings(self, asker: int, message: ChangeSettings, now: float) -> None:
        ledger = self._ledger
        shared = {name: value for name in _SHARED_ONLY if (value := getattr(message, name)) is not None}
        if message.match is not None:
            if ledger.mode not in ("own", "shared"):
                raise Refusal(RefusalCode.NO_MATCH, "a match is played for coins, at your own table or a shared one")
            ledger.set_match(message.match)
        if ledger.company is None:
            if shared:
                raise Refusal(RefusalCode.NOT_SHARED, f"only a shared table has the setting {min(shared)}")
            ledger.set_settings(_changed(ledger.settings, ledger.next_kit, message))
            return
        self.require_host(asker)
        company, settings = msgspec.structs.replace(self.require_company().copy(), **shared), ledger.settings
        kit = find_kit(ledger.kits, company.game)
        if kit is not ledger.next_kit:  # each game keeps its own rules
            company.rules[ledger.company.game] = settings.rules
            rules = company.rules.get(company.game, kit.game.rulebook.seating(ledger.next_seats))
            settings = Settings(ledger.level(company.game), settings.pace, rules)
        settings = _changed(settings, kit, message)
        if ledger.company.listed and not company.listed:
            self._dismiss_passers_by(company, now)
        company.fill_seats(kit.game.rulebook.seats(settings.rules), self._attendance.here(now))
        ledger.set_company(company)
        ledger.set_settings(settings)

    def _dismiss_passers_by(self, company: Room, now: float) -> None:
        """As a table leaves the list, those who only looked in and went away lose their way back."""
        here, dealt_in = self._attendance.here(now), self._ledger.current.purses if self._ledger.current else {}
        for person in company.members:
            if person.seat is None and person.id not in (*here, *dealt_in, company.maker):
                company.dismiss(person.id, "left")

    def _require_room(self, person: int, sits: bool = False) -> int:
        if self._attendance.pages_of(person) >= MAX_PAGES_A_PERSON:
            raise Refusal(RefusalCode.TOO_MANY_PAGES, f"this table is open in {MAX_PAGES_A_PERSON} pages already")
        if len(self._attendance.connected - {person}) >= MAX_PEOPLE and not sits:
            company = self.require_company()
            if person != company.maker and all(it.id != person or it.seat is None for it in company.members):
                raise Refusal(RefusalCode.TABLE_FULL, f"a table holds {MAX_PEOPLE} people at once")
        return person


def find_kit(kits: Kits, game: str) -> Kit:
    if game not in kits:
        raise Refusal(RefusalCode.NO_GAME, f"unknown game; choose from: {', '.join(kits)}")
    return kits[game]


def _changed(settings: Settings, kit: Kit, message: ChangeSettings) -> Settings:
    if message.level not in (None, *kit.levels):
        raise Refusal(RefusalCode.NO_LEVEL, f"{kit.game.title} has these levels: {', '.join(kit.levels)}")
    rules = kit.game.rulebook.settings(settings.rules if message.rules is None else message.rules)["text"]
    return Settings(message.level or settings.level, message.pace or settings.pace, rules)
