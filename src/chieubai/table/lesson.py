"""This module gives a guided deal its cards and its moves, from the record of the game's lesson."""

import json
from functools import cache

from chieubai.core.deal import Deal, Game, View
from chieubai.core.replay import resume
from chieubai.plugin import GamePlugin


class Lesson:
    """A Lesson knows which move the game's guided deal makes from each view on its way."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._record = resume(game, game.lesson).record()
        self._moves: dict[str, str] = {}
        deal = self.deal()
        for seat, move in self._record.moves:
            self._moves[json.dumps(deal.view(seat).request())] = move
            deal.apply(seat, move)

    def deal(self) -> Deal:
        """Return the lesson's deal, before any move."""
        return self._game.set_up(self._record)

    def move(self, plugin: GamePlugin, view: View) -> str:
        """Return the lesson's move from this view, or Medium's once play has left the lesson."""
        return self._moves.get(json.dumps(view.request())) or plugin.ranked(view)[0]


lesson_of = cache(Lesson)
"""Return a game's Lesson, which is worked out only once."""
