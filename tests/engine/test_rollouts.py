"""High Card gets Hard, hints, reviews and puzzles from rollouts on its referee, with no net and no kernel."""

import json
import pickle
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from chieubai.coach import puzzles
from chieubai.coach.grading import COSTLY, SOUND, grade_move
from chieubai.core.record_links import pack
from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.lab import arena
from chieubai.lab.players import builtin_player, checksums
from chieubai.lab.puzzle_mining import mine
from chieubai.lab.worker_pool import open_pool
from tests.core.test_conformance import moments, twin_of
from tests.highcard.coached import COACH, HARD, PLUGIN, guess_deal
from tests.highcard.game import RULEBOOK, Deal
from tests.hosting import Host


def last_to_show():
    """Seat 2 can't win this trick. If it throws its 1, it has the two highest cards left and wins both the others."""
    deal = Deal(RULEBOOK.read(""), [["2", "3", "12"], ["4", "5", "6"], ["1", "10", "11"]], 0)
    deal.apply(0, "12")
    deal.apply(1, "6")
    return deal


def after_a_blunder():
    deal = last_to_show()
    deal.apply(2, "11")
    while not deal.over:
        deal.apply(deal.due[0], deal.view(deal.due[0]).legal[0])
    return deal


def test_a_guessed_deal_gives_the_seat_the_same_view_and_the_others_new_cards():
    differed = 0
    for deal in (deal for seed in range(20) for deal in moments("highcard", seed) if deal.due):
        guess = guess_deal(view := deal.view(deal.due[0]), Random(0))
        assert guess.view(view.seat) == view
        differed += guess.dealt != deal.dealt
    assert differed > 50


def test_forecasts_are_the_coins_still_to_be_won_and_the_chance_of_winning():
    forecasts = HARD.forecasts(last_to_show().view(2))
    assert (forecasts["1"].coins, forecasts["1"].chances) == (3, {"first": 1})
    assert (forecasts["11"].coins, forecasts["11"].chances) == (0, {"first": 0})
    assert HARD.values(last_to_show().view(2), 0.1) == {"1": 3, "10": 0, "11": 0}


def test_hard_beats_medium():
    with open_pool(1, None) as pool:
        quick = replace(PLUGIN, hard=replace(HARD, quick_rollouts=50))
        result = arena.summarise(
            list(arena.run(arena.ArenaMatch(quick, "hard:0", "medium", "", seed=1), range(40), pool))
        )
    assert result.coins > result.ci95


@pytest.mark.parametrize("effort", [0, 0.03])
def test_moves_and_grades_depend_only_on_the_view_even_in_another_process(effort):
    sent, chance, compared = pickle.loads(pickle.dumps(COACH)), Random(0), 0
    for deal in (deal for seed in range(2) for deal in moments("highcard", seed) if deal.due):
        view, twin = deal.view(seat := deal.due[0]), twin_of("highcard", deal, deal.due[0], chance)
        if len(view.legal) > 1:
            assert HARD(view, Random(1), effort) == sent.evaluator(twin.view(seat), Random(2), effort)
            assert grade_move(COACH, view, view.legal[0], effort) == grade_move(
                sent, twin.view(seat), view.legal[0], effort
            )
            compared += 1
    assert compared > 5


def test_effort_counts_rollouts():
    guesses = []
    hard = replace(HARD, guess_deal=lambda *args: guesses.append(1) or guess_deal(*args), quick_rollouts=60)
    hard(last_to_show().view(2), Random(), 0)
    assert len(guesses) == 60
    hard(last_to_show().view(2), Random(), 0.1)
    assert len(guesses) == 60 + 60 + hard.search_rollouts / 10


def test_a_move_that_medium_leaves_out_can_still_be_graded():
    coach = replace(COACH, evaluator=replace(HARD, most_moves=2))
    assert list(coach.evaluator.forecasts(last_to_show().view(2))) == ["11", "10"]
    assert grade_move(coach, last_to_show().view(2), "1").grade == "best"


@pytest.mark.parametrize("effort", [0, 0.1])
def test_hints_and_grades_come_with_reasons(effort):
    view = last_to_show().view(2)
    (move, merit), found = PLUGIN.hints(view)[0], grade_move(COACH, view, "11", effort)
    assert (move, merit.code) == ("1", "better_first")
    assert (found.best, found.loss, found.grade in COSTLY, found.reason.code) == ("1", 3, True, "worse_first")


def test_puzzles_are_mined_though_there_is_only_one_theme():
    quick = replace(COACH, evaluator=replace(HARD, quick_rollouts=0, search_rollouts=200))
    assert [puzzle.theme for puzzle in mine(replace(PLUGIN, coach=quick), 2, seed=1)] == ["worse_first"] * 2


def test_the_mined_puzzles_have_the_answers_that_a_review_gives():
    mined = puzzles.load(COACH.puzzles)
    assert len(mined) == 6
    for puzzle in mined:
        view = resume(PLUGIN.game, puzzle.record).view(puzzle.seat)
        assert [move for move in view.legal if grade_move(COACH, view, move).grade in SOUND] == puzzle.answers


def test_the_arena_refuses_weights_for_it_and_needs_no_checksum():
    assert checksums(PLUGIN, "hard") == {}
    with pytest.raises(Refusal, match="has no net"):
        builtin_player(PLUGIN, "hard@weights.npz")


def test_the_review_command_grades_a_record():
    command = [sys.executable, "-m", "tests.highcard.coached", "review", "-", "--seat", "2", "--effort", "0", "--json"]
    done = subprocess.run(command, input=after_a_blunder().record().text(), capture_output=True, text=True)
    first = json.loads(done.stdout)["decisions"][0]
    assert (first["best"], first["reason"]) == ("1", "11 gives you a 0% chance of the last trick, not 100%.")


def test_a_server_gives_its_reviews_and_puzzles(tmp_path):
    with closing(Host(tmp_path, module="tests.highcard.coached")) as host:
        key, deal = host.player(), pack(after_a_blunder().record().text())
        found = host.ask(key, "coach/review", deal=deal, seat=2)["choices"][0]["found"]
        (sequel,) = host.ask(key, "coach/sequels", deal=deal, seat=2, at=2, moves=["1"])["sequels"]
        puzzle = host.ask(key, "coach/puzzle", game="highcard", at=1)
    assert (found["best"], found["grade"] in COSTLY) == ("1", True)
    assert (sequel["left"]["loose"], sequel["line"][0], len(sequel["line"])) == ("10 11", [2, "1"], 7)
    assert puzzle["answers"] == puzzles.load(COACH.puzzles)[0].answers
