"""Each kind of reason is checked against the whole deal, by playing the move or by counting the real cards."""

import json
from collections import Counter
from random import Random

import pytest

from chieubai.game.replay import replay
from chieubai.registry import GAMES
from chieubai.tienlen import cards as french
from chieubai.tienlen.arrange import arrange as plan
from chieubai.tienlen.reading import read_cards
from chieubai.tienlen.sets import beats, require_set, sets_in
from chieubai.tusac import cards as strips
from chieubai.tusac.arrange import arrange, rubbish
from chieubai.tusac.groups import SHAPES_WITH, group
from chieubai.tusac.moves import Holding
from chieubai.tusac.reading import parse_move
from tests.game.test_conformance import moments
from tests.tusac import deals as tusac


def after(name, deal, seat, move):
    copy = replay(GAMES[name].game, deal.record())
    copy.apply(seat, move)
    return copy


def goes_out_next(deal, seat, move):
    """Whatever the others do at random, following sure wins gets the seat out before them."""
    game, before, chance = after("tienlen", deal, seat, move), len(deal.position.out), Random(0)
    while not game.over and len(game.position.out) == before:
        view = game.view(game.due[0])
        wins = [m for m in view.legal if any(f.code == "sure_win" for f in GAMES["tienlen"].coach.merits(view, m))]
        game.apply(view.seat, (wins or ["pass"])[0] if view.seat == seat else chance.choice(view.legal))
    return game.position.out[before] == seat


def true_in_tienlen(deal, seat, move, better, fact):
    view, hand, northern = deal.view(seat), deal.position.hands[seat], deal.rules.northern
    cards, named = 0 if move == "pass" else read_cards(move), read_cards(fact.cards)
    rivals = {other: deal.position.hands[other] for other in deal.position.playing if other != seat}
    fewest, rest = min(held.bit_count() for held in rivals.values()), hand ^ cards
    one_left = any(held.bit_count() == 1 and other not in deal.position.passed for other, held in rivals.items())
    singles = [read_cards(text) for text in view.legal if len(text) == 2]
    answers = [read_cards(text) for text in view.legal if text != "pass"]

    def low(held):
        return sum(part.size == 1 and part.text[0] in "3456789T" for part in plan(held, northern))

    def sets(held):
        twos = {northern and card & 2 for card in french.each(held & french.TWOS)}
        return sum(not part.twos for part in plan(held, northern)) + len(twos)

    def splits(played):
        return any(0 < part.cards & played != part.cards for part in plan(hand, northern))

    return {
        "strands_twos": lambda: deal.rules.last_two == "loses" and not (rest or cards) & ~french.TWOS,
        "feeds_last_card": lambda: one_left and cards in singles and named == max(singles) > cards,
        "breaks": lambda: named & hand == named and 0 < named & cards != named and require_set(named).size > 1,
        "breaks_to_singles": lambda: 0 < named & cards != named and low(rest) - low(hand) == fact.count > 0,
        "risks_freezing": lambda: (rest, fact.count) == (deal.dealt[seat], fewest),
        "risks_stuck": lambda: (named, fact.count) == (rest & french.TWOS, fewest),
        "spends_twos": lambda: (named, fact.count) == (cards & french.TWOS, fewest),
        "lets_through": lambda: not cards and rivals[deal.position.owner].bit_count() == fact.count,
        "drops_sure_win": lambda: goes_out_next(deal, seat, better),
        "answers_break": lambda: all(map(splits, answers)),
        "saves_twos": lambda: all(played & french.TWOS or splits(played) for played in answers),
        "goes_out": lambda: seat in after("tienlen", deal, seat, move).position.out,
        "cuts": lambda: (
            next(
                t.amount
                for t in after("tienlen", deal, seat, move).transfers[len(deal.transfers) :]
                if t.reason == "cut"
            )
            >= fact.count
        ),
        "sure_win": lambda: goes_out_next(deal, seat, move),
        "blocks": lambda: one_left and (cards not in singles or cards == max(singles)),
        "unbeatable": lambda: (
            not any(
                beats(s, require_set(cards), deal.rules) for held in rivals.values() for s in sets_in(held, northern)
            )
        ),
        "sheds_lowest": lambda: french.lowest(cards) // 4 == french.lowest(hand) // 4 and sets(rest) == fact.count,
        "breaks_nothing": lambda: sets(rest) == fact.count < sets(hand),
        "keeps_twos": lambda: not cards & french.TWOS and any(played & french.TWOS for played in answers),
    }[fact.code]()


def true_in_tusac(deal, seat, move, better, fact):
    rules, hand = deal.rules, deal.hands[seat]
    hidden = Counter([*deal.stock, *strips.each(sum(deal.hands) - hand)])

    def outlooks(text):
        """For each tidiest hand of 20 that the move can lead to: its rubbish, lệnh, winning and fitting cards."""
        made, laid, hands = parse_move(text), deal.laid[seat], [hand - parse_move(text).cards]
        if made.verb == "take":
            laid += (group(made.cards + strips.ONE[deal.offer.card], True, rules),)
            hands = [hands[0] - discard.cards for discard in Holding(rules, seat, hands[0], laid).turn_moves()]
        found = [
            (
                rubbish(held, rules),
                arrange(held, rules, laid).lenh,
                sum(n for card, n in hidden.items() if arrange(held, rules, laid, card).wins(rules)),
                sum(n for card, n in hidden.items() if rubbish(held + strips.ONE[card], rules) < rubbish(held, rules)),
            )
            for held in hands
        ]
        return [each for each in found if each[0] == min(found)[0]]

    def compares(index):
        return fact.count in [own[index] for own in outlooks(move)] and fact.other in [
            o[index] for o in outlooks(better)
        ]

    card = next(iter(strips.each(parse_move(move).cards)), None)
    return {
        "misses_out": lambda: "out" in deal.view(seat).legal and move != "out",
        "more_rubbish": lambda: compares(0) and fact.count > fact.other,
        "less_lenh": lambda: compares(1) and fact.count < fact.other,
        "fewer_waits": lambda: compares(2) and fact.count < fact.other,
        "fewer_fits": lambda: compares(3) and fact.count < fact.other,
        "never_finished": lambda: not hidden[gone := strips.NAMES.index(fact.cards)] and not strips.count(hand, gone),
        "throws_general": lambda: move.startswith("discard K"),
        "completes": lambda: move == "out",
        "takes_clear_nothing": lambda: all(
            outlooks(m)[0][0] >= rubbish(hand, rules) for m in deal.view(seat).legal if m[0] == "t"
        ),
        "waits": lambda: fact.count in [own[2] for own in outlooks(move)] and fact.count > 0,
        "safe_discard": lambda: (
            not any(Counter(strips.each(shape - strips.ONE[card])) <= hidden for shape in SHAPES_WITH[card])
        ),
        "clears": lambda: rubbish(hand, rules) - outlooks(move)[0][0] == fact.count,
        "gains_lenh": lambda: (
            arrange(hand, rules, deal.laid[seat]).lenh + fact.count in [own[1] for own in outlooks(move)]
        ),
        "keeps_fits": lambda: outlooks(move)[0][3] == fact.count and outlooks(move)[0][0] < rubbish(hand, rules),
    }[fact.code]()


def positions(name):
    yield from (deal for seed in range({"tienlen": 70, "tusac": 8}[name]) for deal in moments(name, seed) if deal.due)
    if name == "tusac":
        yield from [tusac.dealt(f"{tusac.EIGHTEEN} Rr Cr Pr", "Hr Hr Hr Hr")] * 40


@pytest.mark.parametrize(("name", "is_true"), [("tienlen", true_in_tienlen), ("tusac", true_in_tusac)])
def test_each_kind_of_reason_is_true_of_its_position(name, is_true):
    coach, chance, seen = GAMES[name].coach, Random(0), Counter()
    for deal in positions(name):
        view = deal.view(deal.due[0])
        if len(view.legal) > 1:
            move, better = chance.sample(view.legal, 2)
            for fact in [*coach.faults(view, move, better), *coach.merits(view, move)]:
                seen[fact.code] += 1
                assert seen[fact.code] > 40 or is_true(deal, view.seat, move, better, fact), (
                    fact,
                    move,
                    deal.record().text(),
                )
    assert set(seen) == {key.split(".")[1] for key in json.loads((GAMES[name].web / "reasons.json").read_text("utf-8"))}
