"""The part of a table that is saved: its settings, its company, its deal and its match.

A change is staged here, and then committed or rolled back. Notes, of who is present and who asked for help, are saved
too. But no page is told of those, so if the disk refuses them they just go with the next change.
"""

from collections.abc import Collection
from dataclasses import replace
from math import inf

from chieubai.core.deal import Deal
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import resume
from chieubai.kit import Kit, Kits, Level
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.match import Match, MatchLength, with_length
from chieubai.table.replies import CutShort
from chieubai.table.room import Room
from chieubai.table.saved import OWNER, Aid, Change, LobbyListing, SavedDeal, SavedTable, Settings

SEEN_EVERY_S = 60
"""How often it is noted who has a page open."""


class TableState:
    def __init__(self, kits: Kits, saved: SavedTable, now: float) -> None:
        self.kits = kits
        self.saved = saved
        self.mode = saved.mode
        self.settings = saved.settings
        self.company = saved.company
        self.match = saved.match
        self.opening = saved.opening
        self.current = CurrentDeal.resume(kits[saved.game].game, saved.deal, saved.purses) if saved.deal else None
        self.cut_short: CutShort | None = None
        """What pages should be told of the last deal, along with the first state of this one."""
        self.seen = {person: min(at, now) for person, at in saved.seen.items()}  # the clock may have been set back
        self.changed = False
        """Whether something besides notes is staged."""
        self.changes = 0
        """Counts the changes that all can see. Without one, pages need not be compared with the table."""
        self._committed = self._parts()
        self._ended: CurrentDeal | None = None
        self._moved = self._noted = False
        self._saving = saved
        self._ahead: tuple[Deal, Deal, int] | None = None
        """The deal in hand, a copy of it that never pauses, and how many moves that has had."""

    @property
    def staged(self) -> bool:
        return self.changed or self._noted

    @property
    def sitting(self) -> CurrentDeal:
        if self.current is None:
            raise Refusal(RefusalCode.NOT_STARTED, "the host has not dealt yet")
        return self.current

    @property
    def in_hand(self) -> bool:
        return self.current is not None and not self.current.deal.over

    @property
    def public(self) -> bool:
        return self.company is not None and self.company.public

    @property
    def next_kit(self) -> Kit:
        return self.kits[self.company.game if self.company else self.saved.game]

    @property
    def next_seats(self) -> int:
        return self.next_kit.game.rulebook.seats(self.settings.rules)

    @property
    def people(self) -> list[int]:
        """Their accounts."""
        return [person.id for person in self.company.people] if self.company else [OWNER]

    def level(self, game: str) -> Level:
        """The chosen one, unless it was chosen for the next game and this one lacks it."""
        if self.mode == "daily":
            return "hard"
        return self.settings.level if self.settings.level in self.kits[game].levels else "medium"

    def names(self, sitting: CurrentDeal) -> dict[int, str]:
        return self.company.names(sitting.accounts) if self.company else {}

    @property
    def shown_match(self) -> Match | None:
        """The match, unless play is endless."""
        return self.match if self.match and self.match.hidden_after is None else None

    def ends_match(self, sitting: CurrentDeal) -> bool:
        return self.match is not None and self.match.ends_with(sitting.number, sitting.deal)

    def require_current(self, deal: int, turn: int | None = None) -> None:
        if deal != self.sitting.number or turn not in (None, self.sitting.deal.turn):
            raise Refusal(RefusalCode.STALE, "the table has moved on since")

    def move(self, seat: int, move: str, by_person: bool = False) -> None:
        it = self.sitting
        standing_in = not by_person and it.accounts[seat] in self.people
        before = it.moves_made if standing_in else []
        self.changes += not it.deal.sealed  # a sealed answer is news to its own seat alone
        it.deal.apply(seat, move, pause=True)
        self.changed = self._moved = True
        if standing_in:
            self.current = it.played_for(self.people, it.deal, before)
        elif by_person and not it.played:
            self.current = replace(it, played=True)

    def played_out(self, sitting: CurrentDeal, finished: Deal) -> CurrentDeal:
        return sitting.played_for(self.people, finished, sitting.moves_made)

    def advance(self) -> None:
        """Take a step that needs no move. It needs no saving either, since replaying the record takes it too."""
        self.sitting.deal.advance()
        self.changes += 1

    def note_present(self, people: Collection[int], now: float) -> float:
        """Returns when to call this again."""
        due = min((self.seen.get(person, -inf) + SEEN_EVERY_S for person in people), default=inf)
        if now < due:
            return due
        self.seen, self._noted = self.seen | dict.fromkeys(people, now), True
        return now + SEEN_EVERY_S

    def note_opening(self, opening: LobbyListing | None) -> None:
        if opening != self.opening:
            self.opening, self._noted = opening, True

    def force_save(self) -> None:
        """Causes a save with nothing in it. That fails if the table has been changed from outside."""
        self._noted = True

    def note_aid(self, aid: Aid) -> None:
        if (aids := self.sitting.aids) is not None and aid not in aids:
            self.current, self._noted = replace(self.sitting, aids=(*aids, aid)), True

    def set_sitting(self, sitting: CurrentDeal, ended: CurrentDeal | None = None) -> None:
        if ended and self.match and self.ends_match(ended):
            self.match = Match(self.match.length, sitting.number)
        elif ended and self.match:
            self.match = self.match.including(ended.number, ended.deal, ended.accounts)
        self.current, self._ended = sitting, ended
        self._stage()

    def set_match(self, length: MatchLength) -> None:
        it = self.current
        latest, begun, over = (it.number, it.played, it.deal.over) if it else (1, False, False)
        if (match := with_length(self.match, length, latest, begun, over)) != self.match:
            self.match = match
            self._stage()

    def set_company(self, company: Room) -> None:
        if company != self.company:
            self.company = company
            self._stage()

    def set_settings(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        self.settings = settings
        self._stage()
        if (it := self.current) and it.level and not it.deal.over and (level := self.level(it.game.name)) != it.level:
            self.current = replace(it, level="mixed" if it.deal.turn else level)

    def change(self) -> Change:
        """All that has been staged."""
        before, sitting, ended = self.saved, self.settled() if self.current else None, self._ended
        people = self.company.people if self.company else []
        self._saving = SavedTable(
            before.id,
            before.mode,
            sitting.game.name if sitting else before.game,
            self.settings,
            self.company,
            {person.id: self.seen[person.id] for person in people if person.id in self.seen},
            sitting.purses if sitting else {},
            self._saved_deal(sitting) if sitting else None,
            self.match,
            self.opening,
            before.version + 1,
        )
        return Change(before, self._saving, self._saved_deal(ended) if ended else None)

    def commit(self) -> None:
        self.saved, self._committed = self._saving, self._parts()
        self._unstage()

    def keep_notes(self) -> None:
        """They were all that was staged, and could not be saved."""
        self._committed, self._noted = self._parts(), False

    def roll_back(self) -> None:
        self.settings, self.company, self.current, self.match = self._committed
        if self._moved and self.current and self.saved.deal:  # a referee can't take a move back
            self.current = replace(self.current, deal=resume(self.current.game, self.saved.deal.record))
        self._committed, self.cut_short = self._parts(), None
        self._unstage()

    def settled(self) -> CurrentDeal:
        """The sitting as its record has it. A paused deal is behind that, only so that people can follow it."""
        sitting = self.sitting
        if (deal := sitting.deal).over or deal.due:
            return sitting
        record = deal.record()
        _, copy, made = (
            self._ahead if self._ahead and self._ahead[0] is deal else (deal, sitting.game.set_up(record), 0)
        )
        for move in record.moves[made:]:
            copy.apply(*move)
        self._ahead = deal, copy, len(record.moves)
        return replace(sitting, deal=copy)

    def _saved_deal(self, sitting: CurrentDeal) -> SavedDeal:
        """A deal that has been saved as ended never changes again, so its link stays good when someone is renamed."""
        if (saved := self.saved.deal) and saved.number == sitting.number and saved.outcomes:
            return saved
        return sitting.saved(self.names(sitting))

    def _parts(self) -> tuple[Settings, Room | None, CurrentDeal | None, Match | None]:
        return self.settings, self.company, self.current, self.match

    def _stage(self) -> None:
        self.changed = True
        self.changes += 1

    def _unstage(self) -> None:
        self.changed, self._moved, self._noted, self._ended = False, False, False, None
