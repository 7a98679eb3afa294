"""What a table does once strangers can find it: bans and blocks, its place in the list, and freeing seats."""

from msgspec.structs import replace

from chieubai.game.refusal import Refusal
from chieubai.table.attendance import Attendance
from chieubai.table.commands import Arrive
from chieubai.table.company import Company, Person
from chieubai.table.effects import KeepBlock
from chieubai.table.ledger import Ledger
from chieubai.table.saved import Opening, Profile

_UNKNOWN = Profile()


class Strangers:
    def __init__(self, ledger: Ledger, attendance: Attendance) -> None:
        self._ledger = ledger
        self._attendance = attendance
        self._profiles: dict[str, Profile] = {}
        """Of the players who have come since the table was loaded."""
        self.changes = 0
        """Counts the changes to those."""

    def meet(self, arrival: Arrive) -> None:
        """Refuses a newcomer who may not sit among these people."""
        if not (company := self._ledger.company):
            return
        player, profile, known = arrival.player, arrival.profile, company.find(arrival.player)
        if company.public and arrival.bot:
            raise Refusal("no_bots", "bots may sit only at private tables")
        if company.listed:
            require_not_banned(profile)
        in_the_deal = known and self._ledger.in_hand and known.id in self._ledger.sitting.accounts
        if company.listed and (not known or known.gone) and not in_the_deal:
            others = {it.player for it in company.members}
            if others & profile.blocks or any(player in self._profile(other).blocks for other in others):
                raise Refusal("kept_apart", "you can't be seated with someone who is at this table")
        self._profiles[player] = profile
        self.changes += 1

    def require_may_list(self, company: Company, person: int) -> None:
        require_not_banned(self._profile(company.member(person).player))

    def ask_to_block(self, company: Company, person: int, other: int) -> KeepBlock:
        """The other may have left already."""
        found = next((it for it in company.people if it.id == other != person), None)
        if found is None:
            raise Refusal("no_person", "nobody else at this table has that number")
        return KeepBlock(company.member(person).player, found.player, found.name)

    def block(self, player: str, other: str) -> None:
        profile = self._profile(player)
        self._profiles[player] = replace(profile, blocks=profile.blocks | {other})
        self.changes += 1

    def blocked_by(self, company: Company, person: int) -> list[int]:
        blocks = next(self._profile(it.player).blocks for it in company.people if it.id == person)
        return [it.id for it in company.people if it.player in blocks]

    def keep_apart(self) -> None:
        """Before a deal. It is the one who blocked that goes, so that nobody can be driven out, unless by the host."""
        if not (self._ledger.company and self._ledger.company.listed):
            return
        company = self._ledger.company.copy()
        for person in company.members:
            for other in company.members:
                if not person.gone and other.player in self._profile(person.player).blocks:
                    company.dismiss(*((other.id, "removed") if person.id == company.host else (person.id, "left")))
        self._ledger.set_company(company)

    def free_seats(self, now: float) -> None:
        """Of the banned; and at a public table, of those who have dropped out, and between deals of the idle."""
        ledger, attendance = self._ledger, self._attendance
        if not (ledger.company and ledger.company.listed):
            return
        here, idle = attendance.here(now), () if ledger.in_hand else attendance.timed_out

        def goes(person: Person) -> bool:
            return self._profile(person.player).banned or (ledger.public and person.id not in here)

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
                opening = Opening(ledger.next_seats - taken, tuple(here))
        ledger.note_opening(opening)

    def _profile(self, player: str) -> Profile:
        return self._profiles.get(player, _UNKNOWN)


def require_not_banned(profile: Profile) -> None:
    if profile.banned:
        raise Refusal("banned", "this site has barred you from tables with strangers")
