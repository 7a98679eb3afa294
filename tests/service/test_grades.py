"""A choice has one grade on every screen, and the coach blames nobody for a move that wasn't theirs."""

import asyncio
import json

import pytest
from msgspec.structs import replace

from chieubai.coach.grading import COSTLY, SOUND
from chieubai.coach.review import review, total_review
from chieubai.core.record_links import pack
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.replay import resume
from chieubai.registry import GAMES
from chieubai.service.service import Service
from chieubai.table.saved import AssistedMove, TableChange
from tests.table.harness import with_deal
from tests.tienlen.deals import cut_coming, play
from tests.tusac import deals as tusac

pytestmark = pytest.mark.parametrize("store", ["on_a_server", "in_postgres"], indirect=True)


class Workers:
    busy = False

    async def run_coach_job(self, job):
        return job(GAMES)

    async def run_long_job(self, job):
        return job()


def badly_played(game):
    if game == "tusac":
        return tusac.played_until(lambda deal: deal.over)
    deal = play(cut_coming(), "pass")
    while not deal.over:
        deal.apply(deal.due[0], deal.view(deal.due[0]).legal[-1])
    return deal


class Screens:
    """What Lan is shown of one deal that she has played."""

    def __init__(self, store, game, aids=()):
        table = store.open_own_table("lan", game, "own")
        after = with_deal(table, badly_played(game))
        store.save(TableChange(table, replace(after, deal=replace(after.deal, aids=aids))))
        self.store, self.game, self.record = store, game, after.deal.record

    def ask(self, name, **fields):
        body = json.dumps({"deal": pack(self.record), "game": self.game, **fields})
        return asyncio.run(Service(GAMES, self.store.store, Workers()).answer(f"coach/{name}", "lan", body))

    def agreed_grades(self):
        """Checks that every screen agrees with the review, and gives its grades."""
        shown, verdict = self.ask("review"), self.ask("verdict")
        found = {it.at: it.found for it in shown.choices if it.by_player}
        assert verdict.summary == shown.summary
        assert [verdict.moment.at] == shown.summary.moments[:1] if verdict.moment else not shown.summary.moments
        assert self.ask("deals").deals[0].loss == -shown.summary.play
        assert {it.at for it in self.ask("puzzles").mistakes} == {at for at in found if found[at].grade in COSTLY}
        habits = {it.reason.code for it in found.values() if it.grade not in SOUND and it.reason}
        assert {it.code for it in self.ask("progress").habits} <= habits
        for at, it in found.items():
            answers = self.ask("puzzle", at=at).answers
            assert (it.best in answers, it.played in answers) == (True, it.grade in SOUND)
        return {at: it.grade for at, it in found.items()}


@pytest.mark.parametrize("game", ["tienlen", "tusac"])
def test_a_deeper_look_changes_a_grade_everywhere_and_leaves_skill_alone(store, game):
    screens = Screens(store, game)
    screens.agreed_grades()
    skill = store.recent_review_totals("lan", game, 9)[0]
    deeper = screens.ask("deepen")
    assert screens.agreed_grades() == {it.at: it.found.grade for it in deeper.choices}
    (kept,) = store.recent_review_totals("lan", game, 9)
    assert (kept.unaided, kept.unaided_loss, kept.loss != skill.loss) == (skill.unaided, skill.unaided_loss, True)
    assert screens.ask("review") == deeper


def test_a_quick_review_that_ends_late_does_not_undo_a_deep_one(store):
    screens, plugin = Screens(store, "tienlen"), GAMES["tienlen"]
    screens.ask("deepen")
    (past,) = store.past_deals("lan", None, 1)
    quick = total_review(plugin.coach, review(plugin.coach, plugin.game, resume(plugin.game, past.record), 0), set())
    store.save_review_totals(past.id, 0, quick)
    (kept,) = store.recent_review_totals("lan", "tienlen", 9)
    assert (kept.loss, kept.unaided_loss) == (past.loss, quick.unaided_loss)
    assert past.loss != quick.loss


def test_a_move_that_a_cpu_made_for_the_player_is_held_against_them_nowhere(store):
    screens = Screens(store, "tienlen", aids=(AssistedMove(0, 0, "cpu"),))
    blunder, *rest = screens.ask("review").choices
    assert (blunder.found.grade, blunder.by_player, blunder.at in screens.agreed_grades()) == ("blunder", False, False)
    verdict = screens.ask("verdict")
    assert (verdict.summary.choices, verdict.helped, blunder.at in verdict.summary.moments) == (len(rest), 0, False)


def test_a_deal_can_be_reviewed_while_the_store_is_out_of_reach(store, monkeypatch):
    async def down(*_):
        raise Refusal(RefusalCode.NOT_SAVED, "the database is down")

    screens = Screens(store, "tienlen")
    monkeypatch.setattr(store.store, "find_deal", down)
    assert screens.ask("review").choices[0].found.grade == "blunder"
