"""What a table does once strangers can find it: bans and blocks, its place in the list, and freeing seats."""

from collections.abc import Mapping

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.commands import Arrive
from chieubai.table.effects import KeepBlock
from chieubai.table.room import Person, Room
from chieubai.table.saved import LobbyListing, Profile
from chieubai.table.state import TableState


class Strangers:
    def __init__(self, ledger: TableState, attendance: Attendance) -> None:
        self._ledger = ledger
        self._attendance = attendance
        self._banned: set[str] = set()
        self._blocks: set[tuple[str, str]] = set()
        """Each is a player and one whom they have blocked. Both have been at this table."""
        self.changes = 0
        """Counts the changes to those."""

    def meet(self, arrival: Arrive, now: float) -> None:
        """Refuses a newcomer who may not sit among these people. A block never keeps the table's maker out."""
        if not (company := self._ledger.company):
            return
        profile, known = arrival.profile, company.find(arrival.player)
        if company.public and arrival.bot:
            raise Refusal(RefusalCode.NO_BOTS, "bots may sit only at private tables")
        if company.listed:
            require_not_banned(profile)
        in_the_deal = known and self._ledger.in_hand and known.id in self._ledger.sitting.accounts
        belongs = known and (not known.gone or in_the_deal or known.id == company.maker)
        if company.listed and not belongs:
            here = self._attendance.here(now)
            for other in company.members:
                if other.player in profile.blockers or (other.player in profile.blocks and other.id in here):
                    raise Refusal(RefusalCode.KEPT_APART, "you can't be seated with someone who is at this table")
        self.learn({arrival.player: profile})

    def learn(self, profiles: Mapping[str, Profile]) -> None:
        """Replaces all that is known of these players' bans and blocks."""
        company = self._ledger.company
        people = {person.player for person in company.people} if company else set()
        self._banned = (self._banned - profiles.keys()) | {player for player, it in profiles.items() if it.banned}
        self._blocks = {pair for pair in self._blocks if profiles.keys().isdisjoint(pair)}
        for player, profile in profiles.items():
            self._blocks |= {(player, other) for other in people & profile.blocks}
            self._blocks |= {(other, player) for other in people & profile.blockers}
        self.changes += 1

    def require_may_list(self, company: Room, person: int) -> None:
        require_not_banned(Profile(banned=company.member(person).player in self._banned))

    def ask_to_block(self, company: Room, person: int, other: int) -> KeepBlock:
        """The other may have left already."""
        found = next((it for it in company.people if it.id == other != person), None)
        if found is None:
            raise Refusal(RefusalCode.NO_PERSON, "nobody else at this table has that number")
        return KeepBlock(company.member(person).player, found.player, found.name)

    def block(self, player: str, other: str) -> None:
        self._blocks.add((player, other))
        self.changes += 1

    def blocked_by(self, company: Room, person: int) -> list[int]:
        """The people whom that person has blocked."""
        player = next(it.player for it in company.people if it.id == person)
        return [it.id for it in company.people if (player, it.player) in self._blocks]

    def keep_apart(self, now: float) -> None:
        """Before a deal, anyone who is here with someone they have blocked leaves. So a block drives nobody out."""
        if not (self._ledger.company and self._ledger.company.listed):
            return
        company = self._ledger.company.copy()
        here = [company.member(person) for person in self._attendance.here(now)]
        for person in here:
            if any((person.player, other.player) in self._blocks and not other.gone for other in here):
                company.dismiss(person.id, "left")
        self._ledger.set_company(company)

    def free_seats(self, now: float) -> None:
        """Of the banned; and at a public table, of those who have dropped out, and between deals of the idle."""
        ledger, attendance = self._ledger, self._attendance
        if not (ledger.company and ledger.company.listed):
            return
        here, idle = attendance.here(now), () if ledger.in_hand else attendance.timed_out

        def goes(person: Person) -> bool:
            return person.player in self._banned or (ledger.public and person.id not in here)

        def settled(person: Person) -> bool:
            return not goes(person) and (person.watching or (person.seat is not None and person.id not in idle))

        if all(map(settled, ledger.company.members)):  # as at nearly every step
            return
        company = ledger.company.copy()
        for person in company.members:
            if goes(person):
                person.gone, person.seat = "left", None  # they may come back to the deal in hand, or to watch
            elif ledger.public and person.id in idle:
                person.seat = None
        company.fill_seats(ledger.next_seats, attendance.attentive if ledger.public else ())
        ledger.set_company(company)

    def note_opening(self, now: float) -> None:
        ledger, opening = self._ledger, None
        if ledger.company and ledger.company.listed:
            here = self._attendance.here(now)
            if here or (ledger.public and ledger.in_hand):
                taken = sum(person.seat is not None for person in ledger.company.members)
                opening = LobbyListing(ledger.next_seats - taken, tuple(here))
        ledger.note_opening(opening)


def require_not_banned(profile: Profile) -> None:
    if profile.banned:
        raise Refusal(RefusalCode.BANNED, "this site has barred you from tables with strangers")
