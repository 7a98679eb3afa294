"""What is known outranks what is estimated: the rules' logic, what the deal can pay, and proofs of a sure way out."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from chieubai.coach.ending_bounds import EndingBounds
from chieubai.coach.grading import SOUND, grade_move, quick_review
from chieubai.coach.review import choices
from chieubai.core.events import net_coins
from chieubai.core.record_parser import read_records
from chieubai.core.replay import replay
from chieubai.games.tienlen.cpu.endgame_solver import proofs, sure_wins
from chieubai.registry import GAMES
from tests.core.test_conformance import knowledge, moments, some_deal, some_move
from tests.hosting import chieubai
from tests.tienlen.test_cpus import all_hands, wins_in_all
from tests.tusac import deals as tusac

TIENLEN = GAMES["tienlen"]
RECORDS = Path(__file__).with_name("endings.txt").read_text()


def before_move(number, at):
    """Returns one of the recorded deals as it stood, its mover's view, and the move that was made."""
    record = list(read_records(RECORDS))[number]
    seat, move = record.moves[at]
    record.moves = record.moves[:at]
    deal = replay(TIENLEN.game, record)
    return deal, deal.view(seat), move


@pytest.mark.parametrize(("number", "at"), [(0, 43), (1, 40), (2, 40)])
def test_the_deeper_look_upholds_giving_up_a_sure_way_out(number, at):
    _, view, played = before_move(number, at)
    quick, deep = (grade_move(TIENLEN.coach, view, played, effort) for effort in (0, 1))
    for found in quick, deep:
        assert (found.grade in SOUND, found.reason.code, found.best in sure_wins(view)) == (
            False,
            "drops_sure_win",
            True,
        )
    assert deep.loss >= quick.loss


@pytest.mark.parametrize(("number", "at"), [(0, 58), (2, 38)])
def test_a_slower_way_out_that_is_just_as_sure_loses_nothing(number, at):
    deal, view, played = before_move(number, at)
    hands = all_hands(view.unseen, view.counts[1:])
    worlds = [replace(deal.position, hands=[view.hand, *theirs]) for theirs in hands]
    assert wins_in_all(worlds, next((held for held in view.playable if held.text == played), None))
    assert played not in sure_wins(view)
    assert [grade_move(TIENLEN.coach, view, played, effort).grade for effort in (0, 1)] == ["best", "best"]


@pytest.mark.parametrize("effort", [0, 1])
def test_an_ending_with_every_card_known_is_given_exactly(effort):
    _, view, played = before_move(2, 40)
    found = [(it.move, it.coins, *it.chances.values()) for it in grade_move(TIENLEN.coach, view, played, effort).moves]
    assert found == [("QS QD QH", -10, 0, 0, 0, 0), ("pass", -60, 0, 1, 0, 1)]


def test_a_bots_values_are_within_what_the_deal_can_pay():
    request = json.dumps(before_move(1, 40)[1].request())
    values = json.loads(chieubai("bot", "tienlen", "hard", "--values", stdin=request).stdout)["values"]
    assert (values["6D 6H"], values["7S 7C"], values["pass"] <= 10) == (10, 10, True)


@pytest.mark.parametrize(("name", "deals"), [("tienlen", 25), ("tusac", 40)])
def test_giving_up_a_sure_way_out_is_never_best_and_no_search_makes_less_of_it(name, deals):
    coach, chance, seen = GAMES[name].coach, Random(0), 0
    for view in (deal.view(seat) for seed in range(deals) for deal in moments(name, seed) for seat in deal.due):
        known = coach.proofs(view)
        if any(known.values()) and not all(known.values()):
            move = chance.choice([move for move, sure in known.items() if not sure])
            quick, deep = (grade_move(coach, view, move, effort, praise=False) for effort in (0, 0.02))
            assert (known[quick.best], known[deep.best], deep.loss >= quick.loss > 0) == (True, True, True)
            assert quick.grade in SOUND or deep.grade not in SOUND
            seen += 1
    assert seen > 20


def best_proved(coach, view):
    """Returns the coach's best move in a list, if it is proved to go out, and otherwise no move."""
    return [quick_review(coach, view)[0].move] if any(coach.proofs(view).values()) else []


def finished_by_taking_sure_ways_out(name, seed):
    chance = Random(seed)
    deal = some_deal(name, chance)
    while not deal.over:
        view = deal.view(deal.due[0])
        sure = sure_wins(view) if name == "tienlen" else best_proved(GAMES[name].coach, view)
        deal.apply(view.seat, chance.choice(sure) if sure else some_move(name, view, chance))
    return deal


@pytest.mark.parametrize("deals", [60, pytest.param(400, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", [name for name, plugin in GAMES.items() if plugin.coach.endings])
def test_each_deal_ends_in_one_of_the_ways_that_were_called_possible(name, deals):
    plugin, exact = GAMES[name], 0
    for seed in range(deals):
        deal = finished_by_taking_sure_ways_out(name, seed)
        for seat, result in enumerate(net_coins(deal.transfers, deal.seats)):
            was_cut = any((paid.payer, paid.reason) == (seat, "cut") for paid in deal.transfers)
            for choice in choices(plugin.game, deal, seat):
                won, endings = result - choice.coins, plugin.coach.endings(choice.view, choice.played)
                excused = was_cut and plugin.coach.proofs(choice.view).get(choice.played)
                like_it = [it for it in endings if it.outcomes == knowledge(name).outcomes(deal, seat)]
                story = seat, choice.at, won, endings, deal.record().text()
                assert any((excused or it.least <= won) and won <= it.most for it in like_it), story
                exact += EndingBounds(endings).least == EndingBounds(endings).most
    assert exact > deals / 4


def check_tienlen(view, move, first, last, frozen, stuck):
    by_places = view.rules.scoring == "places"
    assert max(last, frozen, stuck) <= 1000 - first
    assert (frozen <= last) if by_places else last == 0
    assert stuck <= last or not by_places or view.rules.last_two == "loses"
    assert first + last == 1000 or not by_places or view.rules.players > 2
    assert first == 0 or not view.out
    assert frozen == 0 or (move == "pass" and view.counts[view.seat] == 13 and not view.out)
    if proofs(view).get(move):
        assert (first, last, frozen, stuck) == (0 if view.out else 1000, 0, 0, 0)
    else:
        assert first < 1000


def check_tusac(view, move, first, feeds):
    assert first + feeds <= 1000
    assert (feeds == 0) if move == "out" else first < 1000


def check_phom(view, move, first, mom, den):
    assert max(first, mom) + den <= 1000
    assert mom == 0 or not (view.board.taken[view.seat] or view.board.has_meld(view.seat))
    assert den == 0 or view.board.stock


def check_samloc(view, move, first, frozen, stuck, den):
    assert max(frozen, stuck, den) <= 1000 - first
    assert frozen == 0 or (move == "pass" and view.counts[view.seat] == 10)
    assert (frozen, stuck, den) == (0, 0, 0) or (move != "call" and view.board.caller is None)


@pytest.mark.parametrize(
    ("name", "check"),
    [("tienlen", check_tienlen), ("tusac", check_tusac), ("phom", check_phom), ("samloc", check_samloc)],
)
def test_chances_obey_the_rules_logic_and_coins_stay_within_what_can_be_paid(name, check):
    coach, chance, seen = GAMES[name].coach, Random(0), Counter()
    deals = 30 if name == "samloc" else 16  # it has fewer choices in each
    for view in (deal.view(seat) for seed in range(deals) for deal in moments(name, seed) for seat in deal.due):
        if len(view.legal) > 1:
            effort = 0.02 * (chance.random() < 0.1)
            for it in grade_move(coach, view, chance.choice(view.legal), effort, praise=False).moves:
                bounds = coach.bounds(view, it.move)
                assert bounds.least <= it.coins <= bounds.most
                for chances in it.chances, bounds.chances({outcome: chance.random() for outcome in coach.outcomes}):
                    check(view, it.move, *(round(1000 * share) for share in chances.values()))
                seen[effort] += 1
    assert min(seen[0], seen[0.02]) > 100


def test_letting_the_last_card_go_by_pays_exactly_nothing():
    coach, seen = GAMES["tusac"].coach, 0
    for seed in range(12):
        deal = GAMES["tusac"].game.shuffle("players=2", 0, Random(seed))
        while not deal.over:
            view = deal.view(deal.due[0])
            if not view.stock and view.offer and "pass" in view.legal:
                passing = next(it for it in quick_review(coach, view, ["pass"]) if it.move == "pass")
                assert (passing.coins, passing.chances) == (0, {"first": 0, "feeds": 0})
                seen += 1
            deal.apply(view.seat, "pass" if "pass" in view.legal else view.legal[0])
    assert seen


def test_going_out_is_certain_only_for_the_nearest_player():
    waiting = f"{tusac.EIGHTEEN} Rr Cr"
    deals = (tusac.dealt("Hr", *hands, moves="0: discard Hr") for hands in ([waiting], ["", waiting]))
    near, far = (quick_review(GAMES["tusac"].coach, deal.view(seat))[0] for seat, deal in enumerate(deals, 1))
    assert (near.move, near.chances["first"], far.move, far.chances["first"]) == ("out", 1, "out", 0.94)
    assert far.coins < near.coins
