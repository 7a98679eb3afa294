"""Builds Phỏm deals for tests: from a few chosen cards, from the guided deal, or by seeded play."""

from itertools import count
from random import Random

from chieubai.core.deck import DECK, each, gather
from chieubai.core.record import Record
from chieubai.core.replay import replay, resume
from chieubai.games.phom.board import Board
from chieubai.games.phom.cpu import easy
from chieubai.games.phom.deal import Deal
from chieubai.games.phom.game import PHOM
from chieubai.games.phom.move_parser import read_cards, read_in_order
from chieubai.games.phom.rules import RULEBOOK


def dealt(*hands, stock="", leader=0, rules="khan=off", moves=""):
    """Deal these cards, fill the hands and the stock with the lowest that are left, and make the moves."""
    board = Board.new(RULEBOOK.read(rules), leader)
    held, top = [read_cards(hand) for hand in hands], read_in_order(stock)
    rest = iter(each(DECK & ~sum(held) & ~gather(top)))
    held += [0] * (len(board.counts) - len(held))
    top += [next(rest) for _ in range(board.stock - len(top))]
    full = [
        it | gather(next(rest) for _ in range(size - it.bit_count()))
        for it, size in zip(held, board.counts, strict=True)
    ]
    return play(Deal(board.rules, full, top, leader), moves)


def play(deal, moves):
    """Make these moves, which commas separate, each for whoever is due."""
    for move in filter(None, moves.split(", ")):
        deal.apply(deal.due[0], move)
    return deal


def lesson_before(move, rules="standard"):
    """Return the guided deal as it stands just before seat 0 first makes this move."""
    record = resume(PHOM, PHOM.lesson).record()
    return replay(PHOM, Record(record.tags | {"Rules": rules}, record.moves[: record.moves.index((0, move))]))


def played_until(wanted, rules="", first_seed=0):
    """Return the first moment of Easy's seeded play at which `wanted` is true of the deal."""
    for seed in count(first_seed):
        chance = Random(seed)
        deal = PHOM.shuffle(rules, None, chance)
        while not wanted(deal) and not deal.over:
            deal.apply(deal.due[0], easy.choose(deal.view(deal.due[0]), chance, 0))
        if wanted(deal):
            return deal
    raise AssertionError


def crowded(rules=""):
    """Return a late moment with many melds on the mat and a chốt taken, at which seat 0 is about to lay down."""

    def is_crowded(deal):
        board = deal.board
        is_full = len(board.melds) > deal.seats and board.chot_takers and board.stock
        return is_full and deal.due == (0,) and any(move[:3] == "lay" for move in deal.view(0).legal)

    return played_until(is_crowded, rules)


def ended_by(reason, rules=""):
    """Return a finished deal that has a payment for this reason."""
    return played_until(lambda deal: deal.over and reason in (paid.reason for paid in deal.transfers), rules)


def rich_deal(chance):
    """Deal under random rules from a deck that is only partly shuffled, so that melds, takes and ù are common."""
    options = [f"{it.name}={chance.choice(list(it.values))}" for it in RULEBOOK.options if chance.random() < 0.6]
    rules = RULEBOOK.read(" ".join(options))
    board, deck = Board.new(rules, chance.randrange(rules.players)), list(range(13 * rules.players))
    spread = chance.choice([3, 8, 100])
    deck.sort(key=lambda card: card + chance.gauss(0, spread))
    stock = [deck.pop(chance.randrange(len(deck))) for _ in range(board.stock)]
    return Deal(rules, [gather(deck.pop() for _ in range(count)) for count in board.counts], stock, board.leader)


def some_move(deal, chance):
    """Return Easy's move, or now and then any legal one. An ù is often declined, so that the deal goes on."""
    view = deal.view(deal.due[0])
    move = easy.choose(view, chance, 0)
    return chance.choice(view.legal) if chance.random() < (0.8 if move == "out" else 0.2) else move


def rich_moments(deals):
    """Yield so many rich deals, before each of their moves."""
    for seed in range(deals):
        deal = rich_deal(chance := Random(seed))
        while not deal.over:
            yield deal
            deal.apply(deal.due[0], some_move(deal, chance))
