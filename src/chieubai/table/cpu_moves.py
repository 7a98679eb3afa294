"""This module asks CPUs for their moves, and holds the answers when they come."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple, cast

from chieubai.core.deal import Deal, View
from chieubai.core.record import Record
from chieubai.core.replay import replay
from chieubai.plugin import GamePlugin, Level
from chieubai.table.effects import RunCpuJob
from chieubai.table.lesson import lesson_of
from chieubai.table.saved import DAILY_MODES
from chieubai.table.state import TableState

_CLAIM_EFFORT = 0.2
"""The effort of an answer to an offer. It is low so that three CPUs can all answer within the shortest pause."""


class _Cpu(NamedTuple):
    """A CPU player for one job. It holds nothing of the table's, since it may think in another process."""

    level: Level | None
    """None follows the lesson."""
    seed: int

    def move(self, plugin: GamePlugin, effort: float, view: View, full_effort: float) -> str:
        return self._choose(plugin, view, Random(self.seed), full_effort * effort)

    def play_out(self, plugin: GamePlugin, effort: float, record: Record) -> Record:
        deal, chance = replay(plugin.game, record), Random(self.seed)
        while not deal.over:
            deal.apply(deal.due[0], self._choose(plugin, deal.view(deal.due[0]), chance, 0))
        return deal.record()

    def _choose(self, plugin: GamePlugin, view: View, chance: Random, effort: float) -> str:
        return (
            plugin.levels[self.level](view, chance, effort) if self.level else lesson_of(plugin.game).move(plugin, view)
        )


class CpuMoves:
    """CpuMoves asks the CPUs one question at a time. A method returns None until its question has been answered."""

    def __init__(self, state: TableState, chance: Random, start_job: Callable[[RunCpuJob], None]) -> None:
        self._state = state
        self._chance = chance
        self._start_job = start_job
        self._question: object = None
        self._result: object = None
        self._has_asked = False

    def move_for(self, seat: int) -> str | None:
        """Return a CPU's move for a seat that is due, or None while the CPU is thinking."""
        current = self._state.current
        if (question := ("move", current.number, current.deal.turn, seat)) != self._question:
            view = current.deal.view(seat)
            # A phone may have Hard still to download. Waiting only for a real choice would show who has one.
            may_wait = current.offer_open and current.level == "hard" and not self._has_asked
            self._question, self._result = question, None if may_wait else current.game.forced_move(view)
            if self._result is None:
                cpu, self._has_asked = self._new_cpu(), True
                job = partial(cpu.move, view=view, full_effort=self._full_effort())
                self._start_job(RunCpuJob(question, current.game.name, job, cpu.level == "hard"))
        return cast("str | None", self._result)

    def play_out(self) -> Deal | None:
        """Return a copy of the current deal that CPUs have finished without searching, or None while they play."""
        current = self._state.current
        record = current.deal.record()
        if (question := ("play out", current.number, len(record.moves))) != self._question:
            self._question, self._result = question, None
            cpu = self._new_cpu()
            job = partial(cpu.play_out, record=record)
            self._start_job(RunCpuJob(question, current.game.name, job, cpu.level == "hard"))
        return replay(current.game, self._result) if isinstance(self._result, Record) else None

    def take_answer(self, question: object, result: object) -> None:
        """Keep a job's result, unless the table has since asked another question."""
        if question == self._question:
            self._result = result

    def forget_question(self) -> None:
        """Drop the question and any answer to it, so that it is asked afresh."""
        self._question = self._result = None

    def _full_effort(self) -> float:
        if self._state.mode in DAILY_MODES:
            return 0  # the daily deal's CPUs must play alike on every machine
        return _CLAIM_EFFORT if self._state.current.offer_open else 1

    def _new_cpu(self) -> _Cpu:
        state = self._state
        level = None if state.mode == "guided" else state.cpu_level(state.current.game.name)
        return _Cpu(level, self._chance.getrandbits(64))
