"""Asking CPUs for moves. Each method gives None, and asks, until the answer to its question has come."""

from collections.abc import Callable
from random import Random
from typing import TypeVar, cast

from chieubai.game.deal import Deal, View
from chieubai.game.replay import replay
from chieubai.kit import Kit
from chieubai.table.effects import Think
from chieubai.table.ledger import Ledger
from chieubai.table.script import Script

T = TypeVar("T")

_CLAIM_EFFORT = 0.2
"""So that three CPUs can all answer an offer within its shortest pause."""


class Cpus:
    def __init__(self, ledger: Ledger, script: Script | None, chance: Random, ask: Callable[[Think], None]) -> None:
        self._ledger = ledger
        self._script = script
        self._chance = chance
        self._ask = ask
        self._question: object = None
        self._result: object = None

    def move(self, seat: int) -> str | None:
        sitting = self._ledger.sitting

        def make_job() -> Callable[[Kit, float], str]:
            view, choose = sitting.deal.view(seat), self._chooser()
            daily = self._ledger.mode == "daily"  # whose CPUs must play alike on every machine
            usual = 0 if daily else _CLAIM_EFFORT if sitting.deal.sealed else 1
            return lambda kit, effort: choose(kit, view, usual * effort)

        return self._once(("move", sitting.number, sitting.deal.turn, seat), make_job)

    def play_out(self) -> Deal | None:
        """A copy of the deal, finished by CPUs that don't stop to search."""
        sitting = self._ledger.sitting
        record = sitting.deal.record()

        def make_job() -> Callable[[Kit, float], Deal]:
            choose = self._chooser()

            def job(kit: Kit, effort: float) -> Deal:
                deal = replay(kit.game, record)
                while not deal.over:
                    deal.apply(deal.due[0], choose(kit, deal.view(deal.due[0]), 0))
                return deal

            return job

        return self._once(("play out", sitting.number, len(record.moves)), make_job)

    def answered(self, question: object, result: object) -> None:
        if question == self._question:
            self._result = result

    def forget(self) -> None:
        self._question = self._result = None

    def _chooser(self) -> Callable[[Kit, View, float], str]:
        """It holds nothing that the table goes on changing, since it may run in another thread."""
        script, level = self._script, self._ledger.level(self._ledger.sitting.game.name)
        chance = Random(self._chance.getrandbits(64))
        return lambda kit, view, effort: script.move(kit, view) if script else kit.levels[level](view, chance, effort)

    def _once(self, question: object, make_job: Callable[[], Callable[[Kit, float], T]]) -> T | None:
        if question != self._question:
            self._question, self._result = question, None
            self._ask(Think(question, self._ledger.sitting.game.name, make_job()))
        return cast("T | None", self._result)
