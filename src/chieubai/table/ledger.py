"""The part of a table that is saved. A change is staged here, and then committed or rolled back."""

from collections.abc import Collection
from dataclasses import replace
from math import inf

from chieubai.game.refusal import Refusal
from chieubai.game.replay import resume
from chieubai.kit import Kit, Kits, Level
from chieubai.table.company import Company
from chieubai.table.replies import CutShort
from chieubai.table.saved import Aid, Change, SavedTable, Settings
from chieubai.table.sitting import Sitting

_SEEN_EVERY_S = 60
"""Who is present is saved with other changes, and no more often than this."""


class Ledger:
    def __init__(self, kits: Kits, saved: SavedTable) -> None:
        self.kits = kits
        self.saved = saved
        self.mode = saved.mode
        self.settings = saved.settings
        self.company = saved.company
        self.current = Sitting.resume(kits[saved.game].game, saved.deal, saved.purses) if saved.deal else None
        self.cut_short: CutShort | None = None
        """What pages should be told of the last deal, along with the first state of this one."""
        self.staged = False
        self.version = 0
        """Counts the changes, so that pages needn't be compared with the table when there has been none."""
        self._committed = self.settings, self.company, self.current
        self._ended: Sitting | None = None
        self._moved = False
        self._saving = saved

    @property
    def sitting(self) -> Sitting:
        if self.current is None:
            raise Refusal("not_started", "the host has not dealt yet")
        return self.current

    @property
    def next_kit(self) -> Kit:
        return self.kits[self.company.game if self.company else self.saved.game]

    @property
    def next_seats(self) -> int:
        return self.next_kit.game.rulebook.seats(self.settings.rules)

    def level(self, game: str) -> Level:
        """The chosen one, unless it was chosen for the next game and this one lacks it."""
        return self.settings.level if self.settings.level in self.kits[game].levels else "medium"

    def names(self, sitting: Sitting) -> dict[int, str]:
        return self.company.names(sitting.accounts) if self.company else {}

    def require_current(self, deal: int, turn: int | None = None) -> None:
        if deal != self.sitting.number or turn not in (None, self.sitting.deal.turn):
            raise Refusal("stale", "the table has moved on since")

    def move(self, seat: int, move: str, by_person: bool = False) -> None:
        self.sitting.deal.apply(seat, move, pause=True)
        self.staged = self._moved = True
        if by_person and not self.sitting.played:
            self.current = replace(self.sitting, played=True)

    def advance(self) -> None:
        """This needs no saving: the record leads to it."""
        self.sitting.deal.advance()
        self.version += 1

    def note(self, aid: Aid) -> None:
        if (aids := self.sitting.aids) is not None and aid not in aids:
            self.set_sitting(replace(self.sitting, aids=(*aids, aid)))

    def set_sitting(self, sitting: Sitting, ended: Sitting | None = None) -> None:
        self.current, self._ended, self.staged = sitting, ended, True

    def set_company(self, company: Company) -> None:
        if company != self.company:
            self.company, self.staged = company, True

    def set_settings(self, settings: Settings) -> None:
        if settings == self.settings:
            return
        self.settings, self.staged = settings, True
        if (it := self.current) and it.level and not it.deal.over and (level := self.level(it.game.name)) != it.level:
            self.current = replace(it, level="mixed" if it.deal.turn else level)

    def change(self, connected: Collection[int], now: float) -> Change:
        """All that has been staged."""
        before, sitting, ended = self.saved, self.current.settled() if self.current else None, self._ended
        stale = [person for person in connected if now - before.seen.get(person, -inf) > _SEEN_EVERY_S]
        self._saving = SavedTable(
            before.id,
            before.mode,
            sitting.game.name if sitting else before.game,
            self.settings,
            self.company,
            before.seen | dict.fromkeys(stale, now) if self.company else {},
            sitting.purses if sitting else {},
            sitting.saved(self.names(sitting)) if sitting else None,
        )
        return Change(before, self._saving, ended.saved(self.names(ended)) if ended else None)

    def commit(self) -> None:
        self.saved, self._committed = self._saving, (self.settings, self.company, self.current)
        self._unstage()

    def roll_back(self) -> None:
        self.settings, self.company, self.current = self._committed
        if self._moved and self.current and self.saved.deal:  # a referee can't take a move back
            self.current = replace(self.current, deal=resume(self.current.game, self.saved.deal.record))
        self._committed, self.cut_short = (self.settings, self.company, self.current), None
        self._unstage()

    def _unstage(self) -> None:
        self.staged, self._moved, self._ended = False, False, None
        self.version += 1
