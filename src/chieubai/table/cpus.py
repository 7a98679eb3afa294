"""Asking CPUs for moves. Each method gives None, and asks, until the answer to its question has come."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple, cast

from chieubai.core.deal import Deal, View
from chieubai.core.record import Record
from chieubai.core.replay import replay
from chieubai.kit import Kit, Level
from chieubai.table.effects import Think
from chieubai.table.lesson import script_of
from chieubai.table.state import TableState

_CLAIM_EFFORT = 0.2
"""So that three CPUs can all answer an offer within its shortest pause."""


class _Cpu(NamedTuple):
    """It holds nothing of the table's, since it may think in another process."""

    level: Level | None
    """None follows the lesson."""
    seed: int

    def move(self, kit: Kit, effort: float, view: View, usual: float) -> str:
        return self._choose(kit, view, Random(self.seed), usual * effort)

    def play_out(self, kit: Kit, effort: float, record: Record) -> Record:
        deal, chance = replay(kit.game, record), Random(self.seed)
        while not deal.over:
            deal.apply(deal.due[0], self._choose(kit, deal.view(deal.due[0]), chance, 0))
        return deal.record()

    def _choose(self, kit: Kit, view: View, chance: Random, effort: float) -> str:
        return kit.levels[self.level](view, chance, effort) if self.level else script_of(kit.game).move(kit, view)


class Cpus:
    def __init__(self, ledger: TableState, chance: Random, ask: Callable[[Think], None]) -> None:
        self._ledger = ledger
        self._chance = chance
        self._ask = ask
        self._question: object = None
        self._result: object = None

    def move(self, seat: int) -> str | None:
        sitting = self._ledger.sitting
        if (question := ("move", sitting.number, sitting.deal.turn, seat)) != self._question:
            view = sitting.deal.view(seat)
            daily = self._ledger.mode == "daily"  # whose CPUs must play alike on every machine
            usual = 0 if daily else _CLAIM_EFFORT if sitting.deal.sealed else 1
            self._question, self._result = question, view.legal[0] if len(view.legal) == 1 else None
            if self._result is None:
                self._ask(Think(question, sitting.game.name, partial(self._cpu().move, view=view, usual=usual)))
        return cast("str | None", self._result)

    def play_out(self) -> Deal | None:
        """A copy of the deal, finished by CPUs that don't stop to search."""
        sitting = self._ledger.sitting
        record = sitting.deal.record()
        if (question := ("play out", sitting.number, len(record.moves))) != self._question:
            self._question, self._result = question, None
            self._ask(Think(question, sitting.game.name, partial(self._cpu().play_out, record=record)))
        return replay(sitting.game, self._result) if isinstance(self._result, Record) else None

    def answered(self, question: object, result: object) -> None:
        if question == self._question:
            self._result = result

    def forget(self) -> None:
        self._question = self._result = None

    def _cpu(self) -> _Cpu:
        ledger = self._ledger
        return _Cpu(
            None if ledger.mode == "guided" else ledger.level(ledger.sitting.game.name), self._chance.getrandbits(64)
        )
