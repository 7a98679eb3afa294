"""Help during a deal: hints with their reasons, a check before a move, and the practice table's own messages."""

import asyncio

from chieubai.bots.kit import Kit
from chieubai.coach import review
from chieubai.coach.records import open_deal, unpack
from chieubai.game.deal import Json, View
from chieubai.game.record import Record
from chieubai.game.refusal import Refusal
from chieubai.server import messages
from chieubai.server.house import House
from chieubai.tables.practice import PracticeTable
from chieubai.tables.table import Table
from chieubai.tables.watcher import Watcher

_HINTS_EXPLAINED = 8

Asking = messages.Hint | messages.Check | messages.SetUp | messages.TakeBack


async def help_player(house: House, table: Table, page: Watcher, message: Asking) -> None:
    def hints(kit: Kit, view: View, effort: float) -> Json:
        moves, course = kit.hints(view, effort), house.courses[kit.game.plain_name]
        return {
            "type": "hints",
            "moves": moves,
            "reasons": [course.why(view, move) for move in moves[:_HINTS_EXPLAINED]],
        }

    def check(kit: Kit, view: View, effort: float) -> Json:
        """The tutor needs search, so it can't judge until the kernel is compiled, or while the server is busy."""
        assert isinstance(message, messages.Check)
        game, found = kit.game.plain_name, None
        if message.move in view.legal and len(view.legal) > 1:
            if not (effort and house.warming[game].ready):
                return {"type": "checked", "costly": None, "judged": False}
            found = review.judge(house.courses[game], view, message.move, effort)
        return {"type": "checked", "costly": found if found and found.grade in review.COSTLY else None, "judged": True}

    if isinstance(message, messages.Hint | messages.Check):
        answer = await table.advise(
            page, message.deal, message.turn, hints if isinstance(message, messages.Hint) else check
        )
        page.send(answer | {"deal": message.deal, "turn": message.turn})
    elif not isinstance(table, PracticeTable):
        raise Refusal("not_practice", "that is only for the practice table")
    elif isinstance(message, messages.TakeBack):
        await table.take_back(page, message.deal)
    else:
        course, record, _ = await asyncio.to_thread(open_deal, house.courses, unpack(message.token), message.seat)
        await table.set_up(course.kit.game.name, Record(record.tags, record.moves[: message.at]), message.seat)
