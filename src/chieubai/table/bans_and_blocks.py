"""This module knows the bans and blocks among a table's people. They count only while the table is in the lobby."""

from collections.abc import Mapping

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.commands import PageConnected
from chieubai.table.effects import SaveBlock
from chieubai.table.room import Person, Room
from chieubai.table.saved import PublicNameAndBlocks
from chieubai.table.state import TableState


class BansAndBlocks:
    """BansAndBlocks is the table's copy of which of its people are banned, and which have blocked which."""

    def __init__(self, state: TableState, attendance: Attendance) -> None:
        self._state = state
        self._attendance = attendance
        self._banned: set[str] = set()
        self._blocks: set[tuple[str, str]] = set()
        """Each pair is a player and one whom they have blocked. Both have been at this table."""
        self.version = 0
        """It rises with each change to the bans or the blocks."""

    def check_arrival(self, room: Room, arrival: PageConnected, now: float) -> None:
        """Refuse someone who may not sit among these people, and otherwise take in their profile.

        A block keeps out neither a member, nor the table's maker, nor a player of the deal in progress.
        """
        profile, known = arrival.profile, room.find(arrival.player)
        if room.listed:
            require_not_banned(profile)
        in_the_deal = known and self._state.deal_in_progress and known.id in self._state.current.accounts
        belongs = known and (not known.gone or in_the_deal or known.id == room.maker)
        if room.listed and not belongs:
            present = self._attendance.present(now)
            for other in room.members:
                if other.player in profile.blockers or (other.player in profile.blocks and other.id in present):
                    raise Refusal(RefusalCode.KEPT_APART, "you can't be seated with someone who is at this table")
        self.update({arrival.player: profile})

    def update(self, profiles: Mapping[str, PublicNameAndBlocks]) -> None:
        """Replace all that is known of these players' bans and blocks."""
        room = self._state.room
        people = {person.player for person in room.people} if room else set()
        self._banned -= profiles.keys()
        self._banned |= {player for player, profile in profiles.items() if profile.banned}
        self._blocks = {pair for pair in self._blocks if profiles.keys().isdisjoint(pair)}
        for player, profile in profiles.items():
            self._blocks |= {(player, other) for other in people & profile.blocks}
            self._blocks |= {(other, player) for other in people & profile.blockers}
        self.version += 1

    def add_block(self, player: str, other: str) -> None:
        self._blocks.add((player, other))
        self.version += 1

    def is_banned(self, person: Person) -> bool:
        return person.player in self._banned

    def has_blocked(self, person: Person, other: Person) -> bool:
        return (person.player, other.player) in self._blocks

    def blocked_by(self, room: Room, person: int) -> list[int]:
        """Return the numbers of the people whom that person has blocked."""
        blocker = next(one for one in room.people if one.id == person)
        return [other.id for other in room.people if self.has_blocked(blocker, other)]

    def require_may_list(self, room: Room, person: int) -> None:
        """Refuse to let a banned person put the table in the lobby."""
        require_not_banned(PublicNameAndBlocks(banned=self.is_banned(room.member(person))))


def block_effect(room: Room, person: int, other: int) -> SaveBlock:
    """Return the effect that saves one person's block of another, who may have left already."""
    found = next((one for one in room.people if one.id == other != person), None)
    if found is None:
        raise Refusal(RefusalCode.NO_PERSON, "nobody else at this table has that number")
    return SaveBlock(room.member(person).player, found.player, found.name)


def require_not_banned(profile: PublicNameAndBlocks) -> None:
    if profile.banned:
        raise Refusal(RefusalCode.BANNED, "this site has barred you from tables with strangers")
