"""What every game must do, checked on random play. A game joins by adding tests/NAME/conformance.py."""

import json
from importlib import import_module
from random import Random

import msgspec
import pytest

from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.registry import GAMES
from tests.highcard.kit import KIT as HIGHCARD

KITS = GAMES | {"highcard": HIGHCARD}

pytestmark = pytest.mark.parametrize("name", KITS)


def knowledge(name):
    return import_module(f"tests.{name}.conformance")


def some_deal(name, chance):
    book = KITS[name].game.rulebook
    options = [f"{o.name}={chance.choice([*o.values, *o.numbers[3:8]])}" for o in book.options if chance.random() < 0.4]
    rules = " ".join([chance.choice(book.rule_sets).name, *options])
    return KITS[name].game.shuffle(rules, chance.choice([None, 0, 1]), chance)


def some_move(name, view, chance):
    """Purely random play would seldom finish a hand."""
    return chance.choice(view.legal) if chance.random() < 0.3 else KITS[name].levels["easy"](view, chance, 0)


def moments(name, seed):
    """A random deal under random rules, at its start and after each move."""
    chance = Random(seed)
    deal = some_deal(name, chance)
    yield deal
    while not deal.over:
        seat = chance.choice(deal.due)
        deal.apply(seat, some_move(name, deal.view(seat), chance))
        yield deal


def seen_by(deal, seat):
    view = deal.view(seat)
    return msgspec.json.encode([view.request(), view.scene(), deal.events(seat), deal.turn, deal.in_play(seat)])


@pytest.mark.parametrize("deals", [150, pytest.param(5000, marks=pytest.mark.full)])
def test_deals_end_with_cards_conserved_and_the_payments_that_the_rules_give(name, deals):
    deck = knowledge(name).cards(next(moments(name, 0)))
    for seed in range(deals):
        for step, deal in enumerate(moments(name, seed)):
            assert step <= knowledge(name).MOST_MOVES
            assert knowledge(name).cards(deal) == deck
        assert not deal.due
        knowledge(name).check_payments(deal)
        assert all(paid.amount > 0 and paid.payer != paid.payee for paid in deal.transfers)


def test_legal_moves_and_only_those_are_accepted(name):
    game, chance = KITS[name].game, Random(0)
    for seed in range(6):
        for deal in moments(name, seed):
            text = deal.record().text()
            for seat in range(deal.seats):
                legal, before = deal.view(seat).legal, seen_by(deal, seat)
                assert bool(legal) == (seat in deal.due)
                assert not legal or deal.view(seat).default_move in legal
                assert game.sealed or not deal.sealed
                for move in knowledge(name).tempting_moves(deal, seat, chance):
                    if game.read_move(move) not in legal:
                        with pytest.raises(Refusal):
                            deal.apply(seat, move)
                assert seen_by(deal, seat) == before
                for move in chance.sample(legal, min(len(legal), 6)):
                    copy = resume(game, text)
                    copy.apply(seat, move)
                    assert copy.record().moves[-1] == (seat, move)


def test_records_and_requests_round_trip(name):
    game = KITS[name].game
    for seed in range(12):
        events = []
        for deal in moments(name, seed):
            assert deal.events(0)[: len(events)] == events
            events = list(deal.events(0))
            copy = resume(game, deal.record().text())
            assert (copy.record(), copy.transfers, seen_by(copy, 0)) == (
                deal.record(),
                deal.transfers,
                seen_by(deal, 0),
            )
            for view in map(deal.view, deal.due):
                assert game.read_request(json.loads(json.dumps(view.request()))) == view


def test_views_and_bots_are_blind_to_hidden_cards(name):
    kit, chance, compared = KITS[name], Random(0), 0
    for seed in range(100):
        for deal in moments(name, seed) if compared <= 400 else ():
            seat = chance.choice([*deal.due, chance.randrange(deal.seats)])
            twin = None if deal.over else twin_of(name, deal, seat, chance)
            if twin is None:
                continue
            compared += twin.record().tags != deal.record().tags
            assert seen_by(twin, seat) == seen_by(deal, seat)
            if seat in deal.due and chance.random() < 0.2:
                bot = kit.levels[chance.choice(list(kit.levels))]
                assert bot(twin.view(seat), Random(1), 0.05) == bot(deal.view(seat), Random(1), 0.05)
                assert kit.hints(twin.view(seat)) == kit.hints(deal.view(seat))
    assert compared > 300


def twin_of(name, deal, seat, chance):
    """The same play with the hidden cards dealt again, if those cards allow it."""
    try:
        return knowledge(name).twin(deal, seat, chance)
    except Refusal:
        return None


def test_every_cpu_and_hint_is_legal(name):
    kit = KITS[name]
    for seed in range(3):
        for deal in moments(name, seed):
            for view in map(deal.view, deal.due):
                hints = [move for move, _ in kit.hints(view)]
                assert 0 < len(hints) == len(set(hints))
                assert kit.game.pass_move not in hints[1:]
                assert {*hints, *(bot(view, Random(0), 0.03) for bot in kit.levels.values())} <= set(view.legal)
