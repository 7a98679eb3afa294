"""This module holds the part of a table that is saved: its settings, its room, its deal and its match.

A change is staged here, and then committed or rolled back. Notes are saved too: they say who was present, who asked
for help, and what the lobby should list. No page is told of a note, so one that fails to save is not rolled back. It
goes with the next change.
"""

from collections.abc import Collection
from dataclasses import replace
from math import inf
from typing import NamedTuple

from chieubai.core.deal import Deal
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import resume
from chieubai.plugin import GamePlugin, GamePlugins, Level
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.match import Match, MatchLength, with_length
from chieubai.table.room import Room
from chieubai.table.saved import (
    DAILY_MODES,
    OWNER,
    AssistedMove,
    LobbyListing,
    SavedDeal,
    SavedTable,
    Settings,
    TableChange,
)

SEEN_EVERY_S = 60
"""How often the table notes who has a page open."""


class _UnpausedCopy(NamedTuple):
    """A copy of a referee that never pauses. It is kept so that each pause needn't replay the whole deal."""

    original: Deal
    copy: Deal
    moves_made: int


class TableState:
    """TableState holds the saved table and the changes staged on it. Only its own methods change its attributes."""

    def __init__(self, plugins: GamePlugins, saved: SavedTable, now: float) -> None:
        self.plugins = plugins
        self.saved = saved
        self.mode = saved.mode
        self.settings = saved.settings
        self.room = saved.room
        self.match = saved.match
        self.listing = saved.listing
        self.seen = {person: min(at, now) for person, at in saved.seen.items()}  # the clock may have been set back
        self.changed = False
        """Whether something besides notes is staged."""
        self.visible_version = 0
        """It rises with each change that everyone can see. While it stays put, pages need not be brought up to date."""
        self._current = CurrentDeal.resume(plugins[saved.game].game, saved.deal, saved.purses) if saved.deal else None
        self._ended: CurrentDeal | None = None
        self._moved_to: SavedTable | None = None
        self._committed = self._rollback_point()
        self._moved = self._noted = False
        self._saving = saved
        self._unpaused: _UnpausedCopy | None = None

    # Reading.

    @property
    def started(self) -> bool:
        """Whether the table has had its first deal."""
        return self._current is not None

    @property
    def current(self) -> CurrentDeal:
        """The table's latest deal, over or not. To ask before the first deal raises a Refusal."""
        if self._current is None:
            raise Refusal(RefusalCode.NOT_STARTED, "the host has not dealt yet")
        return self._current

    @property
    def deal_in_progress(self) -> bool:
        return self._current is not None and not self._current.deal.over

    @property
    def next_plugin(self) -> GamePlugin:
        """The game of the next deal."""
        return self.plugins[self.room.game if self.room else self.saved.game]

    @property
    def next_seats(self) -> int:
        """How many seats the next deal will have."""
        return self.next_plugin.game.rulebook.seats(self.settings.rules)

    @property
    def people(self) -> list[int]:
        """The accounts of all the people who have ever been at the table. Any other account is a CPU's."""
        return [person.id for person in self.room.people] if self.room else [OWNER]

    @property
    def shown_match(self) -> Match | None:
        """The match, or None while play is endless."""
        return self.match if self.match and self.match.hidden_after is None else None

    def cpu_level(self, game: str) -> Level:
        """Return the level of this game's CPUs: the chosen one, or Medium if the game lacks that."""
        if self.mode in DAILY_MODES:
            return "hard"
        return self.settings.level if self.settings.level in self.plugins[game].levels else "medium"

    def names(self, deal: CurrentDeal) -> dict[int, str]:
        """Return the names of the people in that deal, by seat."""
        return self.room.names(deal.accounts) if self.room else {}

    def ends_match(self, deal: CurrentDeal) -> bool:
        """Return whether that deal is over, and was the match's last."""
        return self.match is not None and self.match.ends_with(deal.number, deal.deal)

    def require_room(self) -> Room:
        """Return the room, or refuse if this is a table of one's own."""
        if self.room is None:
            raise Refusal(RefusalCode.NOT_SHARED, "that is only for a shared table")
        return self.room

    def require_current(self, deal: int, turn: int | None = None) -> None:
        """Refuse a message that names an earlier deal or turn."""
        if deal != self.current.number or turn not in (None, self.current.deal.turn):
            raise Refusal(RefusalCode.STALE, "the table has moved on since")

    def current_unpaused(self) -> CurrentDeal:
        """Return the current deal as its record has it. A paused deal lags behind that, so that people can follow."""
        current = self.current
        if (deal := current.deal).over or deal.due:
            return current
        record = deal.record()
        if not (self._unpaused and self._unpaused.original is deal):
            self._unpaused = _UnpausedCopy(deal, current.game.set_up(record), 0)
        _, copy, moves_made = self._unpaused
        for move in record.moves[moves_made:]:
            copy.apply(*move)
        self._unpaused = _UnpausedCopy(deal, copy, len(record.moves))
        return replace(current, deal=copy)

    # Staging changes.

    def start_deal(self, deal: CurrentDeal, ended: CurrentDeal | None = None) -> None:
        """Put a new deal on the table. `ended` is the last state of the one before, to be saved and counted."""
        if ended and self.match and self.ends_match(ended):
            self.match = Match(self.match.length, deal.number)
        elif ended and self.match:
            self.match = self.match.including(ended.number, ended.deal, ended.accounts)
        self._current, self._ended = deal, ended
        self._mark_changed()

    def move_deal(self, moved_to: SavedTable, deal: CurrentDeal) -> None:
        """Put a new deal on the table. The one before goes on at the new table `moved_to`."""
        self.start_deal(deal)
        self._moved_to = moved_to

    def make_move(self, seat: int, move: str, by_person: bool = False) -> None:
        """Have the referee make a move, or refuse it. A CPU's move in a person's seat is noted as an aid."""
        current = self.current
        standing_in = not by_person and current.accounts[seat] in self.people
        moves_before = current.moves_made if standing_in else []
        secret = current.offer_open  # such a move is news to its own seat alone
        current.deal.apply(seat, move, pause=True)
        self.visible_version += not secret
        self.changed = self._moved = True
        if standing_in:
            self._current = current.after_cpu_moves(self.people, current.deal, moves_before)
        elif by_person and not current.played:
            self._current = replace(current, played=True)

    def advance(self) -> None:
        """Take a step that needs no move. It needs no saving either, since replaying the record takes it too."""
        self.current.deal.advance()
        self.visible_version += 1

    def finish_deal(self, finished: CurrentDeal) -> None:
        """Put a finished copy of the current deal in its place."""
        self._current = finished
        self._mark_changed()

    def set_match_length(self, length: MatchLength) -> None:
        current = self._current
        latest, begun, over = (current.number, current.played, current.deal.over) if current else (1, False, False)
        if (match := with_length(self.match, length, latest, begun, over)) != self.match:
            self.match = match
            self._mark_changed()

    def set_room(self, room: Room) -> None:
        if room != self.room:
            self.room = room
            self._mark_changed()

    def set_settings(self, settings: Settings) -> None:
        """Change the settings. A deal whose CPUs change level after its first move is saved as of a mixed level."""
        if settings == self.settings:
            return
        self.settings = settings
        self._mark_changed()
        if self.deal_in_progress and (current := self.current).level:
            level = self.cpu_level(current.game.name)
            if level != current.level:
                self._current = replace(current, level="mixed" if any(current.moves_made) else level)

    # Staging notes.

    def note_present(self, people: Collection[int], now: float) -> float:
        """Note that these people have a page open, unless that was done lately. Return when to call this again."""
        due = min((self.seen.get(person, -inf) + SEEN_EVERY_S for person in people), default=inf)
        if now < due:
            return due
        self.seen, self._noted = self.seen | dict.fromkeys(people, now), True
        return now + SEEN_EVERY_S

    def note_listing(self, listing: LobbyListing | None) -> None:
        if listing != self.listing:
            self.listing, self._noted = listing, True

    def note_aid(self, aid: AssistedMove) -> None:
        """Note that a person had help with a move of the current deal."""
        if (aids := self.current.aids) is not None and aid not in aids:
            self._current, self._noted = replace(self.current, aids=(*aids, aid)), True

    def force_save(self) -> None:
        """Cause a save with nothing new in it. That fails if the stored table has been changed from outside."""
        self._noted = True

    # Saving.

    @property
    def staged(self) -> bool:
        """Whether any change or note is waiting to be saved."""
        return self.changed or self._noted

    def begin_save(self) -> TableChange:
        """Return all that is staged, for the store to save."""
        before, current = self.saved, self.current_unpaused() if self._current else None
        people = self.room.people if self.room else []
        self._saving = SavedTable(
            before.id,
            before.mode,
            current.game.name if current else before.game,
            self.settings,
            self.room,
            {person.id: self.seen[person.id] for person in people if person.id in self.seen},
            current.purses if current else {},
            self._saved_deal(current) if current else None,
            self.match,
            self.listing,
            before.version + 1,
        )
        ended = self._saved_deal(self._ended) if self._ended else None
        return TableChange(before, self._saving, ended, self._moved_to)

    def commit(self) -> None:
        """Make the staged changes final, now that the store has saved them."""
        self.saved, self._committed = self._saving, self._rollback_point()
        self._clear_staged()

    def postpone_notes(self) -> None:
        """Keep the staged notes for the next save, after a save that held only notes has failed."""
        self._committed, self._noted = self._rollback_point(), False

    def roll_back(self) -> None:
        """Drop the staged changes, after a refusal or a failed save."""
        self.settings, self.room, self._current, self.match = self._committed
        if self._moved and self._current and self.saved.deal:  # a referee can't take a move back
            self._current = replace(self._current, deal=resume(self._current.game, self.saved.deal.record))
        self._committed = self._rollback_point()
        self._clear_staged()

    def _saved_deal(self, deal: CurrentDeal) -> SavedDeal:
        """A deal that has been saved as ended never changes again, so its link stays good when someone is renamed."""
        if (saved := self.saved.deal) and saved.number == deal.number and saved.outcomes:
            return saved
        return deal.saved(self.names(deal))

    def _rollback_point(self) -> tuple[Settings, Room | None, CurrentDeal | None, Match | None]:
        return self.settings, self.room, self._current, self.match

    def _mark_changed(self) -> None:
        self.changed = True
        self.visible_version += 1

    def _clear_staged(self) -> None:
        self.changed = self._moved = self._noted = False
        self._ended = self._moved_to = None
