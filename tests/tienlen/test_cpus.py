"""These tests cover the moves of Tiến lên's CPUs, and check the endgame solver against brute force."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from chieubai.climbing.cards import each, gather, write
from chieubai.climbing.move_parser import read_cards
from chieubai.games.tienlen.cpu.endgame_solver import proofs, sure_wins
from chieubai.games.tienlen.deal import Deal
from chieubai.games.tienlen.plugin import PLUGIN
from chieubai.games.tienlen.rules import RULEBOOK, STANDARD
from chieubai.games.tienlen.sets import play_refusal, sets_in
from chieubai.games.tienlen.view import View
from chieubai.plugin import LEVELS
from tests.tienlen.deals import cut_coming, dealt, ending


def choice(level, deal):
    return PLUGIN.levels[level](deal.view(deal.due[0]), Random(0), 0.2)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("length", range(3, 13))
def test_every_cpu_answers_any_straight(level, length):
    ranks = "3456789TJQKA"[:length]
    led, higher = (" ".join(rank + suit for rank in ranks) for suit in "SH")
    deal = Deal(STANDARD, [read_cards(cards) for cards in ("2S", "2C", "2D", "2H")], 0)
    deal.position.hands[:2] = read_cards(f"{led} 2S"), read_cards(f"{higher} 2C")  # twelve in a row would win at once
    deal.apply(0, led)
    assert choice(level, deal) in (higher, "pass")


@pytest.mark.parametrize("level", LEVELS)
def test_every_cpu_leads_the_two_when_the_next_player_has_one_card(level):
    assert choice(level, ending("2H 3C", "5S", "6S 7S", "8S 9S TS")) == "2H"


@pytest.mark.parametrize("level", LEVELS)
def test_every_cpu_cuts_a_red_two(level):
    assert choice(level, cut_coming()) == "3S 3C 4S 4C 5S 5C"


@pytest.mark.parametrize(
    ("hand", "theirs", "moves", "advice"),
    [
        ("3C 6S 9D KH 2S", "4H 5H 6H 7H 8H", "", "3C"),
        ("6S 7S 8S 9S TS JS 8H 3C", "4S 4H 5H 6H 7H 9H", "4S 4H", "pass"),
        ("6S 9D KH 3C", "5H 4H", "5H", "KH"),
    ],
    ids=["low singles first", "keeps a long straight", "stops a player with one card"],
)
def test_medium_follows_the_advice(hand, theirs, moves, advice):
    deal = ending(hand, "3D 4D 5D 6D 7D QD", "5C 6C 7C 8C 9C QC", theirs, leader=3 if moves else 0, moves=moves)
    assert choice("medium", deal) == advice


def test_hints_go_through_every_set_that_differs():
    view = dealt("3S 3C 4S 4C 5S 9H 9D").view(0)
    hinted = [held for held in view.playable if held.text in dict(PLUGIN.hints(view))]
    assert sorted((s.kind, s.size, s.top) for s in hinted) == sorted({(s.kind, s.size, s.top) for s in view.playable})


def test_the_only_hint_is_to_pass_when_nothing_beats_the_table():
    assert PLUGIN.hints(ending("3S 4S", "5S", "6S", "2H 7S", leader=3, moves="2H").view(0)) == [("pass", None)]


class SmallEnding(View):
    """A view in which every card but those still in play has been seen."""

    def __init__(self, view, unseen):
        self.__dict__.update(view.__dict__, unseen=unseen)


def small_ending(chance):
    counts = chance.choice([(4, 4, 0, 0), (5, 0, 3, 0), (3, 0, 0, 5), (4, 2, 2, 0), (4, 2, 0, 3), (3, 2, 1, 2)])
    cards = chance.sample(range(chance.choice([20, 32, 36]), 52), sum(counts))
    hands = [gather(cards.pop() for _ in range(count)) or 1 << seat for seat, count in enumerate(counts)]
    rules = chance.choice(["", "", "", "late_cut=any", "follow_suit=on", "last_two=loses"])
    deal = Deal(RULEBOOK.read(f"instant_wins=off {rules}"), hands, 0)
    deal.position.playing = tuple(seat for seat, count in enumerate(counts) if count)
    deal.position.hands = [hand if count else 0 for hand, count in zip(hands, counts, strict=True)]
    deal.position.out = tuple(seat for seat, count in enumerate(counts) if not count)
    deal.position.turn = chance.choice(deal.position.playing)
    while deal.due not in ((0,), ()):
        deal.apply(deal.due[0], chance.choice(deal.view(deal.due[0]).legal))
    return deal


def moves_in(position):
    late = position.turn in position.passed
    held = [
        s
        for s in sets_in(position.hands[position.turn])
        if not play_refusal(s, position.table, position.rules, 0, late)
    ]
    return [*held, None] if position.table else held


def after(position, move):
    position = replace(position, hands=position.hands[:], events=[], transfers=[])
    position.play(move) if move else position.pass_turn()
    return position


def wins_in_all(worlds, move):
    """Solves by brute force on the referee. Seat 0 must choose alike in all the deals that it can't tell apart."""
    outs = len(worlds[0].out)
    worlds = [after(world, move) for world in worlds]
    if any(seat == 0 for seat, _ in worlds[0].ended_on_twos):
        return False
    if len(worlds[0].out) > outs:
        return worlds[0].out[outs] == 0
    if worlds[0].turn == 0:
        return any(wins_in_all(worlds, mine) for mine in moves_in(worlds[0]))
    theirs = {reply for world in worlds for reply in moves_in(world)}
    return all(wins_in_all([world for world in worlds if reply in moves_in(world)], reply) for reply in theirs)


def all_hands(cards, counts):
    if not counts:
        return [[]]
    firsts = map(gather, combinations(each(cards), counts[0]))
    return [[first, *rest] for first in firsts for rest in all_hands(cards ^ first, counts[1:])]


@pytest.mark.parametrize("endings", [400, pytest.param(8000, marks=pytest.mark.full)])
def test_hard_never_drops_a_sure_win(endings):
    chance, mattered = Random(0), 0
    for _ in range(endings):
        deal = small_ending(chance)
        if deal.over:
            continue
        position = deal.position
        view = SmallEnding(deal.view(0), sum(position.hands[1:]))
        worlds = [replace(position, hands=[view.hand, *rest]) for rest in all_hands(view.unseen, view.counts[1:])]
        winning = {move.text if move else "pass" for move in moves_in(position) if wins_in_all(worlds, move)}
        found = set(sure_wins(view))
        assert (found <= winning, bool(found)) == (True, bool(winning)), [write(hand) for hand in position.hands]
        assert proofs(view) == {move: move in winning for move in view.legal}, [write(hand) for hand in position.hands]
        if winning:
            mattered += len(winning) < len(view.legal)
            assert PLUGIN.levels["hard"](view, chance, 0.001) in winning
    assert mattered > endings / 10
