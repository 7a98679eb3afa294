"""These tests cover grades, hints, the review command, a review's frames and the shipped puzzles."""

import json
from random import Random

import pytest

from chieubai.coach import puzzles, replay_frames, review
from chieubai.coach.grading import COSTLY, SOUND, grade_move
from chieubai.core.record_links import pack, unpack
from chieubai.core.refusal import Refusal
from chieubai.core.replay import replay, resume
from chieubai.games.samloc.cpu import sam_odds
from chieubai.games.tienlen.cpu.endgame_solver import sure_wins
from chieubai.lab.puzzle_mining import mine
from chieubai.registry import GAMES
from tests.core.test_conformance import moments, twin_of
from tests.hosting import chieubai
from tests.tienlen.deals import cut_coming, dealt, play
from tests.tusac import deals as tusac


@pytest.mark.parametrize("effort", [0, 0.03])
@pytest.mark.parametrize("name", GAMES)
def test_grades_and_reasons_do_not_change_when_the_hidden_cards_do(name, effort):
    coach, chance, grades = GAMES[name].coach, Random(0), []
    for seed in range(3 if name in ("tienlen", "tusac", "phom") else 8):
        for deal in moments(name, seed):
            legal = coach.evaluator.candidates(deal.view(seat := deal.due[0])) if deal.due else []
            if len(legal) > 1 and (twin := twin_of(name, deal, seat, chance)):
                move = chance.choice(legal)
                found = grade_move(coach, deal.view(seat), move, effort)
                assert found == grade_move(coach, twin.view(seat), move, effort)
                assert (found.best in legal, found.loss >= 0, next(iter(found.values))) == (True, True, found.best)
                coins = [it.coins for it in found.moves]
                assert (coins, found.loss) == (sorted(coins)[::-1], pytest.approx(coins[0] - found.values[move]))
                grades.append(found.grade)
    assert {"best", "good"} < set(grades)
    assert not set(COSTLY).isdisjoint(grades)


@pytest.mark.parametrize("name", GAMES)
def test_hint_is_hards_move_and_is_graded_best_and_its_sequel_shows_no_hidden_card(name):
    plugin, chance, compared = GAMES[name], Random(0), 0
    for deal in (deal for seed in range(2, 3 if plugin.game.lists_moves else 8) for deal in moments(name, seed)):
        if deal.due and len(plugin.hard.candidates(view := deal.view(seat := deal.due[0]))) > 1:
            (move, reason), found = (
                plugin.hints(view)[0],
                grade_move(plugin.coach, view, plugin.hard.best_move(view, 0)),
            )
            assert (found.best, found.grade, found.reason) == (move, "best", reason)
            if chance.random() < 0.3 and (twin := twin_of(name, deal, seat, chance)):
                assert plugin.hard.continuations(view, [move]) == plugin.hard.continuations(twin.view(seat), [move])
                compared += 1
    assert compared > 2


@pytest.mark.parametrize("effort", [0, 1])
def test_passing_up_a_cut_is_a_blunder_and_the_summary_adds_up(effort):
    deal = play(cut_coming(), "pass")
    while not deal.over:
        deal.apply(deal.due[0], GAMES["tienlen"].ranked(deal.view(deal.due[0]))[0])
    done = chieubai(
        "review", "-", "--seat", 0, "--effort", effort, "--json", stdin=f'{deal.record().text()}[Game "tienlen"]'
    )
    answer, bad = map(json.loads, done.stdout.splitlines())
    first, split = answer["decisions"][0], answer["summary"]
    assert [first[key] for key in ("line", "played", "best", "grade")] == [9, "pass", "3S 3C 4S 4C 5S 5C", "blunder"]
    assert first["reason"] == "pass misses a cut worth at least 20 coins."
    assert [list(it) for it in first["moves"]] == [["move", "coins", "first", "last", "frozen", "stuck"]] * 2
    assert first["moves"][0]["first"] > first["moves"][1]["first"]
    assert split["dealt"] + split["play"] + split["luck"] == pytest.approx(split["result"])
    assert (done.returncode, "Hand0 tag is missing" in bad["error"]) == (1, True)


def test_a_sure_way_out_is_hinted_and_is_certain():
    plugin, seen = GAMES["tienlen"], 0
    for deal in (deal for seed in range(25) for deal in moments("tienlen", seed) if deal.due):
        if len((view := deal.view(deal.due[0])).legal) > 1 and (wins := sure_wins(view)):
            best = grade_move(plugin.coach, view, hinted := plugin.hints(view)[0][0]).moves[0]
            assert (hinted in wins, best.chances["first"], best.chances["last"]) == (True, not view.out, 0)
            seen += 1
    assert seen > 20


def test_a_review_finds_a_player_by_name_and_says_whose_it_is():
    record = dealt("2H", "2S 2C 2D", moves="2H, pass").record()
    record.tags["Player1"] = "Bà Tư"
    assert "Seat 1 (Bà Tư)" in chieubai("review", "-", "--player", "ba tu", stdin=record.text()).stdout
    assert "no Player tag names 'Lan'" in chieubai("review", "-", "--player", "Lan", stdin=record.text()).stdout


def test_forced_moves_are_not_graded_and_a_declared_count_is():
    game = GAMES["tienlen"].game
    assert list(review.choices(game, dealt("2H", "2S 2C 2D", moves="2H, pass"), 1)) == []
    won = tusac.dealt("Hr", f"{tusac.EIGHTEEN} Rr Cr", rules="count=self", moves="0: discard Hr, 1: out 7")
    assert [choice.played for choice in review.choices(GAMES["tusac"].game, won, 1)] == ["out"]


@pytest.mark.parametrize("name", GAMES)
def test_frames_offer_exactly_the_choices_that_are_graded(name):
    game = GAMES[name].game
    for seed in range(6):
        *_, deal = moments(name, seed)
        record = deal.record()
        record.moves = record.moves[: max(0, len(record.moves) - seed)]
        shown = replay_frames.all_frames(game, record, 1).frames
        graded = review.choices(game, replay(game, record), 1)
        assert [frame.at for frame in shown if frame.choice] == [choice.at for choice in graded]
        assert unpack(pack(record.text())) == record.text()


@pytest.mark.parametrize("token", ["", "not a token", pack("x" * 50)[:-3], pack("x" * 30_000), "é"])
def test_a_broken_link_is_refused(token):
    with pytest.raises(Refusal, match="whole deal"):
        unpack(token)


@pytest.mark.parametrize("step", [5, pytest.param(1, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_puzzles_replay_and_have_one_answer(name, step):
    coach, mined = GAMES[name].coach, puzzles.load(GAMES[name].coach.puzzles)
    set_now = [puzzle for puzzle in mined if puzzle.difficulty != puzzles.RETIRED]
    assert (len(set_now) >= 500, {puzzle.difficulty for puzzle in set_now}) == (True, {1, 2, 3})
    assert {f"kind.{it.theme}" for it in mined if it.theme} <= set(GAMES[name].summary.phrases("coach.json"))
    for puzzle in set_now[::step]:
        view = resume(GAMES[name].game, puzzle.record).view(puzzle.seat)
        wrong = next(move for move in coach.evaluator.candidates(view) if move not in puzzle.answers)
        found = grade_move(coach, view, wrong, praise=False)
        assert (found.best in puzzle.answers, found.grade in SOUND) == (True, False)
        assert len({coach.alike(view, move) for move in puzzle.answers}) == 1


def test_no_sam_loc_puzzle_has_an_obvious_answer():
    plugin = GAMES["samloc"]
    for mined in (puzzles.load(plugin.coach.puzzles), list(mine(plugin, 8, seed=1))):
        assert {it.theme for it in mined} & {"hopeless_call", "risks_den", "misses_block", "misses_out"} == set()
        views = [resume(plugin.game, it.record).view(it.seat) for it in mined if it.theme == "rash_call"]
        assert all(sam_odds.if_called(view).chance > 0.24 for view in views)


def test_puzzles_are_mined_by_a_command(tmp_path):
    assert chieubai("puzzles", "tienlen", tmp_path / "new.jsonl", "--count", 2, "--seed", 1).returncode == 0
    assert len(puzzles.load(tmp_path / "new.jsonl")) == 2
    assert "File exists" in chieubai("puzzles", "tienlen", tmp_path / "new.jsonl").stderr
