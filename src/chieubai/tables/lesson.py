"""A guided deal: an ordinary table with its own purses, whose cards and CPUs follow a record."""

import json
from dataclasses import replace
from random import Random

from chieubai.bots.kit import LEVELS, Kit
from chieubai.game.deal import View
from chieubai.game.replay import resume


def lesson_kit(kit: Kit, text: str) -> Kit:
    record = resume(kit.game, text).record()
    deal, script = kit.game.set_up(record), {}
    for seat, move in record.moves:
        script[json.dumps(deal.view(seat).request())] = move
        deal.apply(seat, move)

    def follow(view: View, chance: Random | None = None, effort: float = 0) -> str:
        return script.get(json.dumps(view.request())) or kit.plain_hints(view)[0]

    game = replace(kit.game, name=f"{kit.game.name}/learn", shuffle=lambda *_: kit.game.set_up(record))
    return replace(kit, game=game, levels=dict.fromkeys(LEVELS, follow), hints=lambda view, effort: [follow(view)])
