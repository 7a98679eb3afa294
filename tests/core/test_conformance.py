"""This suite checks on random play what every game must do. A game joins by adding tests/NAME/conformance.py.

That module gives `MOST_MOVES`, `cards`, `check_payments`, `tempting_moves` and `twin`. A game that doesn't list its
moves adds `is_allowed`. One whose best moments are rare in shuffled deals may add `rich_deal`, which is half of them.
"""

import json
from importlib import import_module
from itertools import count
from random import Random

import msgspec
import pytest

from chieubai.coach.review import is_choice
from chieubai.core.deal import SPECTATOR
from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.registry import GAMES
from tests.highcard.plugin import PLUGIN as HIGHCARD
from tests.table.games import drawthrow, lineup

PLUGINS = GAMES | {"highcard": HIGHCARD}
WITH_NETS = [name for name, plugin in GAMES.items() if isinstance(plugin.hard, NetEvaluator)]
TRAIT_PLUGINS = {"drawthrow": drawthrow.PLUGIN, "lineup": lineup.PLUGIN}
"""These tiny games each have some traits that a table must allow for. Having no client, they aren't in `PLUGINS`."""
ALL_PLUGINS = {**PLUGINS, **TRAIT_PLUGINS}

pytestmark = pytest.mark.parametrize("name", ALL_PLUGINS)


def knowledge(name):
    """Return the module that tells this suite about the game."""
    return import_module(f"tests.table.games.{name}" if name in TRAIT_PLUGINS else f"tests.{name}.conformance")


def is_allowed(name, deal, seat, move):
    """Return whether the rules allow the move, without asking the referee to make it."""
    game = ALL_PLUGINS[name].game
    if game.lists_moves:
        return game.read_move(move) in deal.view(seat).legal
    return knowledge(name).is_allowed(deal, seat, move)


def some_deal(name, chance):
    if hasattr(knowledge(name), "rich_deal") and chance.random() < 0.5:
        return knowledge(name).rich_deal(chance)
    book = ALL_PLUGINS[name].game.rulebook
    options = [f"{o.name}={chance.choice([*o.values, *o.numbers[3:8]])}" for o in book.options if chance.random() < 0.4]
    rules = " ".join([chance.choice(book.rule_sets).name, *options])
    return ALL_PLUGINS[name].game.shuffle(rules, chance.choice([None, 0, 1]), chance)


def some_move(name, view, chance):
    """Return Easy's move, or now and then any. Purely random play would seldom finish a hand."""
    if chance.random() < 0.3 and view.legal:
        return ALL_PLUGINS[name].bot("random")(view, chance, 0)
    return ALL_PLUGINS[name].levels["easy"](view, chance, 0)


def moments(name, seed):
    """Yield a random deal under random rules, at its start and after each move."""
    chance = Random(seed)
    deal = some_deal(name, chance)
    yield deal
    while not deal.over:
        seat = chance.choice(deal.due)
        deal.apply(seat, some_move(name, deal.view(seat), chance))
        yield deal


def choices_in(name, least):
    """Return the views at so many choices or more, from whole random deals."""
    game, views = ALL_PLUGINS[name].game, []
    for seed in count():
        if len(views) >= least:
            return views
        due = (deal.view(seat) for deal in moments(name, seed) for seat in deal.due[: None if game.lists_moves else 1])
        views += [view for view in due if is_choice(game, view)]
    raise AssertionError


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
    game, chance = ALL_PLUGINS[name].game, Random(0)
    for seed in range(6):
        for deal in moments(name, seed):
            text = deal.record().text()
            for seat in range(deal.seats):
                legal, before = deal.view(seat).legal, seen_by(deal, seat)
                if seat in deal.due:
                    assert is_allowed(name, deal, seat, deal.view(seat).default_move)
                else:
                    assert not legal
                assert game.sealed or not deal.sealed
                allowed = [move for move in legal if game.allows(deal.view(seat), move)]
                for move in knowledge(name).tempting_moves(deal, seat, chance):
                    if not game.lists_moves and is_allowed(name, deal, seat, move):
                        allowed.append(game.read_move(move))
                        assert game.allows(deal.view(seat), allowed[-1])
                    elif not game.allows(deal.view(seat), game.read_move(move)):
                        with pytest.raises(Refusal):
                            deal.apply(seat, move)
                assert seen_by(deal, seat) == before
                for move in chance.sample(allowed, min(len(allowed), 6)):
                    copy = resume(game, text)
                    copy.apply(seat, move)
                    assert copy.record().moves[-1] == (seat, move)


def test_a_sealed_move_shows_other_seats_nothing_and_any_other_move_raises_the_turn(name):
    game = ALL_PLUGINS[name].game
    for seed in range(6):
        chance = Random(seed)
        deal = some_deal(name, chance)
        while not deal.over:
            if not deal.due:
                deal.advance()
                continue
            seat, turn, sealed = chance.choice(deal.due), deal.turn, deal.sealed
            was_last = len(deal.due) == 1
            assert sealed or was_last
            others = [other for other in (SPECTATOR, *range(deal.seats)) if other != seat and sealed]
            before = [seen_by(deal, other) for other in others]
            deal.apply(seat, some_move(name, deal.view(seat), chance), pause=True)
            if not sealed or (game.shows_ready and was_last and deal.turn != turn):
                assert deal.turn > turn
            else:
                assert (deal.turn, seat in deal.due) == (turn, False)
                assert [seen_by(deal, other) for other in others] == before
            if not deal.over and game.mid_turn(deal):
                assert set(deal.due) <= {seat}


def test_records_and_requests_round_trip(name):
    game = ALL_PLUGINS[name].game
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
    plugin, chance, compared = ALL_PLUGINS[name], Random(0), 0
    for seed in range(200):
        for deal in moments(name, seed) if compared <= 400 else ():
            seat = chance.choice([*deal.due, chance.randrange(deal.seats)])
            twin = None if deal.over else twin_of(name, deal, seat, chance)
            if twin is None:
                continue
            compared += twin.record().tags != deal.record().tags
            assert seen_by(twin, seat) == seen_by(deal, seat)
            if seat in deal.due and chance.random() < 0.2:
                bot = plugin.levels[chance.choice(list(plugin.levels))]
                assert bot(twin.view(seat), Random(1), 0.05) == bot(deal.view(seat), Random(1), 0.05)
                assert plugin.hints(twin.view(seat)) == plugin.hints(deal.view(seat))
    assert compared > 300


def twin_of(name, deal, seat, chance):
    """Return the same play with the hidden cards dealt again, or None if those cards don't allow it."""
    try:
        return knowledge(name).twin(deal, seat, chance)
    except Refusal:
        return None


def test_every_cpu_and_hint_is_legal(name):
    plugin = ALL_PLUGINS[name]
    for seed in range(3):
        for deal in moments(name, seed):
            for seat in deal.due:
                view = deal.view(seat)
                hints = [move for move, _ in plugin.hints(view)]
                assert 0 < len(hints) == len(set(hints))
                assert plugin.game.pass_move not in hints[1:]
                moves = {*hints, *(bot(view, Random(0), 0.03) for bot in plugin.levels.values())}
                if plugin.game.lists_moves:
                    assert moves <= set(view.legal)
                else:
                    assert all(is_allowed(name, deal, seat, move) for move in moves)
