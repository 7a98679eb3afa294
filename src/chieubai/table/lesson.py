"""A guided deal's cards and moves, from the game's lesson."""

import json
from functools import cache

from chieubai.core.deal import Deal, Game, View
from chieubai.core.replay import resume
from chieubai.kit import Kit


class Lesson:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._record = resume(game, game.lesson).record()
        self._moves: dict[str, str] = {}
        deal = self.deal()
        for seat, move in self._record.moves:
            self._moves[json.dumps(deal.view(seat).request())] = move
            deal.apply(seat, move)

    def deal(self) -> Deal:
        return self._game.set_up(self._record)

    def move(self, kit: Kit, view: View) -> str:
        """Once play has left the script, Medium's."""
        return self._moves.get(json.dumps(view.request())) or kit.ranked(view)[0]


script_of = cache(Lesson)
