import json
from random import Random

import pytest

from chieubai.coach import frames, puzzles, review
from chieubai.game.links import pack, unpack
from chieubai.game.refusal import Refusal
from chieubai.game.replay import replay, resume
from chieubai.registry import GAMES
from chieubai.tienlen.cpu.endings import sure_wins
from tests.game.test_conformance import moments, twin_of
from tests.hosting import chieubai
from tests.tienlen.deals import cut_coming, dealt, play
from tests.tusac import deals as tusac


@pytest.mark.parametrize("name", GAMES)
def test_grades_and_reasons_do_not_change_when_the_hidden_cards_do(name):
    coach, chance, grades = GAMES[name].coach, Random(0), []
    for seed in range(5):
        for deal in moments(name, seed):
            seat = deal.due[0] if deal.due else 0
            if len(legal := deal.view(seat).legal) > 1 and (twin := twin_of(name, deal, seat, chance)):
                move = chance.choice(legal)
                found = review.judge(coach, deal.view(seat), move, 0.03)
                assert found == review.judge(coach, twin.view(seat), move, 0.03)
                assert (found.best in legal, found.loss >= 0, next(iter(found.values))) == (True, True, found.best)
                grades.append(found.grade)
    assert {"best", "good", "mistake"} <= set(grades)


def test_passing_up_a_cut_is_a_blunder_and_the_summary_adds_up():
    deal = play(cut_coming(), "pass")
    while not deal.over:
        deal.apply(deal.due[0], GAMES["tienlen"].ranked(deal.view(deal.due[0]))[0])
    done = chieubai("review", "-", "--seat", 0, "--json", stdin=f'{deal.record().text()}[Game "tienlen"]')
    answer, bad = map(json.loads, done.stdout.splitlines())
    first, split = answer["decisions"][0], answer["summary"]
    assert [first[key] for key in ("line", "played", "best", "grade")] == [9, "pass", "3S 3C 4S 4C 5S 5C", "blunder"]
    assert first["reason"] == "3S 3C 4S 4C 5S 5C cuts, for at least 20 coins."
    assert split["dealt"] + split["play"] + split["luck"] == pytest.approx(split["result"])
    assert (done.returncode, "Hand0 tag is missing" in bad["error"]) == (1, True)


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
        record.moves = record.moves[: len(record.moves) - seed]
        shown = frames.all_frames(game, record, 1).frames
        graded = review.choices(game, replay(game, record), 1)
        assert [frame.at for frame in shown if frame.choice] == [choice.at for choice in graded]
        assert unpack(pack(record.text())) == record.text()


@pytest.mark.parametrize("token", ["", "not a token", pack("x" * 50)[:-3], pack("x" * 30_000), "é"])
def test_a_broken_link_is_refused(token):
    with pytest.raises(Refusal, match="whole deal"):
        unpack(token)


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_puzzles_replay_and_have_one_answer(name):
    coach, mined = GAMES[name].coach, puzzles.load(GAMES[name].coach.puzzles)
    assert (len(mined) >= 100, {puzzle.difficulty for puzzle in mined}) == (True, {1, 2, 3})
    for puzzle in mined:
        view = resume(GAMES[name].game, puzzle.record).view(puzzle.seat)
        assert set() < set(puzzle.answers) < set(view.legal)
        assert len({coach.alike(view, move) for move in puzzle.answers}) == 1
        assert puzzle.theme != "sure_win" or set() < set(sure_wins(view)) <= set(puzzle.answers)


def test_puzzles_are_mined_by_a_command(tmp_path):
    assert chieubai("puzzles", "tienlen", tmp_path / "new.jsonl", "--count", 2, "--seed", 1).returncode == 0
    assert len(puzzles.load(tmp_path / "new.jsonl")) == 2
    assert "File exists" in chieubai("puzzles", "tienlen", tmp_path / "new.jsonl").stderr


@pytest.mark.parametrize("name", GAMES)
def test_every_fact_and_theme_has_its_words(name):
    facts = {key.split(".")[1] for key in json.loads((GAMES[name].web / "reasons.json").read_text("utf-8"))}
    needed = {
        *(f"kind.{fact}" for fact in facts),
        *(f"theme.{puzzle.theme}.ask" for puzzle in puzzles.load(GAMES[name].coach.puzzles)),
    }
    assert needed <= set(json.loads((GAMES[name].web / "coach.json").read_text("utf-8")))
