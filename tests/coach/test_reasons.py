"""A reason is a true difference between two moves. Each kind is checked by playing the moves, or by the real cards."""

from collections import Counter
from random import Random

import pytest

from chieubai.climbing import cards as french
from chieubai.climbing.move_parser import read_cards
from chieubai.coach.grading import SOUND, grade_move
from chieubai.coach.reasons import MoveReason, MoveValue
from chieubai.core.replay import replay
from chieubai.games.tienlen.arrange import arrange as plan
from chieubai.games.tienlen.cpu.endgame_solver import proofs, sure_wins
from chieubai.games.tienlen.sets import beats, play_refusal, require_set, sets_in
from chieubai.games.tusac import cards as strips
from chieubai.games.tusac.arrange import arrange, rubbish
from chieubai.games.tusac.groups import SHAPES_WITH, group
from chieubai.games.tusac.legal_moves import SeatCards
from chieubai.games.tusac.move_parser import parse_move
from chieubai.registry import GAMES
from tests.core.test_conformance import choices_in, moments
from tests.phom import deals as phom
from tests.phom.true_reasons import true_in_phom
from tests.samloc import deals as samloc
from tests.samloc.true_reasons import true_in_samloc
from tests.tienlen.conformance import answerers
from tests.tienlen.deals import dealt, ending
from tests.tusac import deals as tusac

CHECKED_OF_A_KIND = 60


def after(deal, seat, move):
    copy = replay(GAMES["tienlen"].game, deal.record())
    copy.apply(seat, move)
    return copy


def goes_out_next(deal, seat, move):
    """Returns whether following sure wins gets the seat out before the others, who play at random."""
    game, before, chance = after(deal, seat, move), len(deal.position.out), Random(0)
    while not game.over and len(game.position.out) == before:
        view = game.view(game.due[0])
        game.apply(view.seat, (sure_wins(view) or ["pass"])[0] if view.seat == seat else chance.choice(view.legal))
    return game.position.out[before] == seat


def true_in_tienlen(deal, seat, worse, better, it):
    position, rules = deal.position, deal.rules
    hand, named, figures = position.hands[seat], read_cards(it.cards), [it.worse, it.better]
    own, other = (0 if move == "pass" else read_cards(move) for move in (worse, better))
    rivals = {rival: position.hands[rival] for rival in position.playing if rival != seat}
    unseen = french.each(french.DECK & ~hand & ~sum(a ^ b for a, b in zip(deal.dealt, position.hands, strict=True)))

    def left(cards):
        twos = Counter(rules.northern and card & 2 for card in french.each((hand ^ cards) & french.TWOS))
        return [part.size for part in plan((hand ^ cards) & ~french.TWOS, rules.northern)], len(twos)

    def sets(cards):
        return len(left(cards)[0]) + left(cards)[1]

    def strands(cards):
        return cards and not ((hand ^ cards) or cards) & ~french.TWOS

    def cut(move):
        return sum(t.amount for t in after(deal, seat, move).transfers[len(deal.transfers) :] if t.reason == "cut")

    def beaten_by(cards):
        singles = [require_set(1 << card) for card in unseen]
        return sum(
            beats(it, require_set(cards) if cards else position.table, rules)
            for it in singles
            if not (it.twos and rules.last_two == "loses")
        )

    def could_answer(cards):
        """The unseen sets with which the referee would let some rival answer, were they theirs."""
        return {
            it
            for it in (sets_in(french.gather(unseen), rules.northern) if cards else [])
            for rival, held in rivals.items()
            if it.size <= held.bit_count()
            and not play_refusal(it, require_set(cards), rules, 0, rival in position.passed)
        }

    few_unseen = len(unseen) <= 26  # more make too many sets to list

    def whole(cards):
        """Whether the named ranks are all played, or can still be."""
        ranks, played = (Counter(card // 4 for card in french.each(it)) for it in (named, cards))
        later = (Counter(card // 4 for card in french.each(it.cards)) for it in sets_in(hand ^ cards, rules.northern))
        return ranks <= played or ranks in later

    def top(cards):
        return french.each(cards)[-1] // 4 if cards else -1

    def fine(cards):
        return sum(20 if card & 2 else 10 for card in french.each(cards & french.TWOS))

    return {
        "risks_freezing": lambda: not own and named == other and hand == deal.dealt[seat] and not position.out,
        "holds_twos": lambda: (
            named == other & ~own & french.TWOS and fine(named) == it.worse and fine(other) > fine(own)
        ),
        "yields_round": lambda: not own and named & (hand ^ other) == named != 0 and top(named) < top(other),
        "overpays": lambda: (
            named & own == named != 0
            and own.bit_count() == other.bit_count()
            and french.lowest(named) > french.highest(other)
        ),
        "wastes_lead": lambda: (
            not position.table and named == other & ~own and other.bit_count() > max(2, own.bit_count())
        ),
        "strands_twos": lambda: rules.last_two == "loses" and strands(own) and not strands(other),
        "misses_out": lambda: (
            [seat in after(deal, seat, move).position.out for move in (worse, better)] == [False, True]
        ),
        "misses_cut": lambda: cut(better) >= it.worse > 0 == cut(worse),
        "drops_sure_win": lambda: goes_out_next(deal, seat, better) and proofs(deal.view(seat))[worse] is False,
        "feeds_last_card": lambda: (
            (1 in map(int.bit_count, rivals.values()) and other and [beaten_by(own), beaten_by(other)] == figures)
            and it.worse > it.better
            and (own or rivals.get(position.owner, 0).bit_count() != 1)
        ),
        "breaks": lambda: named & hand == named and not whole(own) and whole(other),
        "spends_twos": lambda: named == own & french.TWOS != 0 == other & french.TWOS and own != hand,
        "spends_high": lambda: named & own == named and top(named) > top(other),
        "gives_up_lead": lambda: (
            not answerers(deal, seat, better)
            and (not few_unseen or (not could_answer(other) and (not own or could_answer(own))))
        ),
        "lets_through": lambda: other and not own and rivals[position.owner].bit_count() == it.worse,
        "more_sets": lambda: [sets(own), sets(other)] == figures and it.worse > it.better,
        "misses_shed": lambda: not own and named == other and sets(other) < sets(0),
        "keeps_low": lambda: named & hand & ~own & other == named and top(named) == french.lowest(hand) // 4,
        "more_singles": lambda: [left(cards)[0].count(1) for cards in (own, other)] == figures and it.worse > it.better,
        "too_low": lambda: (
            named == other
            and beats(require_set(other), require_set(own), rules)
            and (not few_unseen or could_answer(own) - could_answer(other))
        ),
    }[it.fault]()


def true_in_tusac(deal, seat, worse, better, it):
    rules, hand = deal.rules, deal.hands[seat]
    hidden, named = Counter([*deal.stock, *strips.each(sum(deal.hands) - hand)]), it.cards.split()

    def ways(text):
        """For each tidiest hand of 20 that the move can lead to: its rubbish, lệnh, winning and fitting cards."""
        made, laid, hands = parse_move(text), deal.laid[seat], [hand - parse_move(text).cards]
        if made.verb == "take":
            laid += (group(made.cards + strips.ONE[deal.offer.card], True, rules),)
            hands = [hands[0] - discard.cards for discard in SeatCards(rules, seat, hands[0], laid).turn_moves()]
        least = min(rubbish(held, rules) for held in hands)
        return [
            (
                least,
                arrange(held, rules, laid).lenh,
                [card for card in hidden.elements() if arrange(held, rules, laid, card).wins(rules)],
                [card for card in hidden.elements() if rubbish(held + strips.ONE[card], rules) < least],
            )
            for held in hands
            if rubbish(held, rules) == least
        ]

    def pairs(index):
        return [(own[index], other[index]) for own in ways(worse) for other in ways(better)]

    def given_up(index):
        found = [(len(a), len(b), sorted(strips.NAMES[card] for card in {*b} - {*a})) for a, b in pairs(index)]
        return (it.worse, it.better, sorted(named)) in found and it.worse < it.better and named

    def is_safe(move):
        (card,) = strips.each(parse_move(move).cards)
        return not any(Counter(strips.each(shape - strips.ONE[card])) <= hidden for shape in SHAPES_WITH[card])

    def takers(move):
        """The hidden cards that make some group with the discard."""
        card = parse_move(move).cards
        needs = [Counter(strips.each(shape - card)) for shape in SHAPES_WITH[strips.each(card)[0]]]
        return [strips.NAMES[it] for it in hidden.elements() if any(it in need and need <= hidden for need in needs)]

    def partners(move):
        """The other cards in hand that are in some group with the discard, whose other cards aren't all showing."""
        (card,) = strips.each(parse_move(move).cards)
        live = [it for it in map(strips.each, SHAPES_WITH[card]) if all(hidden[c] + strips.count(hand, c) for c in it)]
        return {strips.NAMES[it] for shape in live for it in shape if it != card and strips.count(hand, it)}

    dead = [f"discard {strips.NAMES[card]}" for card in deal.view(seat).dead]
    return {
        "easy_to_take": lambda: (
            (len(takers(worse)), len(takers(better)), {*takers(worse)}) == (it.worse, it.better, {*named})
            and it.worse > it.better
            and worse == f"discard {it.merit_cards}"
        ),
        "untried_discard": lambda: better == f"discard {it.cards}" and better in dead and worse not in dead,
        "needs_general": lambda: (
            {name[0] for name in named} == {"K"}
            and any({*map(strips.NAMES.index, named)} <= {*own} - {*other} for own, other in pairs(3))
        ),
        "throws_partner": lambda: named and partners(worse) == {*named} and not partners(better),
        "misses_out": lambda: worse != better == "out",
        "more_rubbish": lambda: (it.worse, it.better) in pairs(0) and it.worse > it.better,
        "less_lenh": lambda: (it.worse, it.better) in pairs(1) and it.worse < it.better,
        "fewer_waits": lambda: given_up(2),
        "fewer_fits": lambda: given_up(3),
        "never_finished": lambda: not hidden[gone := strips.NAMES.index(it.cards)] and not strips.count(hand, gone),
        "throws_general": lambda: (
            [move.startswith("discard K") for move in (worse, better)] == [True, False]
            and any(own < other for own, other in pairs(1))
        ),
        "needless_take": lambda: (worse[:4], better) == ("take", "pass") and len({*pairs(0)[0]}) == 1,
        "risky_discard": lambda: is_safe(better) and not is_safe(worse),
    }[it.fault]()


def positions(name):
    if name == "phom":
        yield from phom.rich_moments(220)
        return
    if name == "samloc":
        yield from samloc.rich_moments(120)
        yield from [
            samloc.dealt(it, rules="players=2", asked=False) for it in (samloc.SURE_SAM, samloc.NEARLY_SURE_SAM)
        ] * 8
        return
    yield from (deal for seed in range({"tienlen": 90, "tusac": 25}[name]) for deal in moments(name, seed) if deal.due)
    if name == "tusac":
        yield from [tusac.dealt(f"{tusac.EIGHTEEN} Rr Cr Pr", "Hr Hr Hr Hr")] * 40


@pytest.mark.parametrize(
    ("name", "is_true"),
    [("tienlen", true_in_tienlen), ("tusac", true_in_tusac), ("phom", true_in_phom), ("samloc", true_in_samloc)],
)
def test_each_kind_of_reason_is_true_and_never_holds_the_other_way_round(name, is_true):
    coach, chance, seen, codes, count = GAMES[name].coach, Random(0), Counter(), set(), 0
    for deal in positions(name):
        if len((view := deal.view(deal.due[0])).legal) == 1:
            continue
        count += 1
        worse, better = (
            MoveValue(move, 0, {outcome: round(chance.random(), 2) for outcome in coach.outcomes})
            for move in chance.sample(view.legal, 2)
        )
        backwards = {(it.fault, it.cards) for it in coach.differences(view, better, worse)}
        for it in filter(None, [*coach.differences(view, worse, better), coach.difference(view, worse, better)]):
            seen[it.fault] += 1
            codes |= {it.fault, it.merit}
            story = it, worse.move, better.move, deal.record().text()
            assert (it.fault, it.cards) not in backwards, story
            if outcome := it.fault.partition("worse_")[2]:
                assert [it.worse, it.better] == [round(100 * move.chances[outcome]) for move in (worse, better)]
                assert (it.worse < it.better) == (outcome == "first")
            elif seen[it.fault] <= CHECKED_OF_A_KIND:
                assert is_true(deal, view.seat, worse.move, better.move, it), story
    assert count > 1000
    assert codes == {key.split(".")[1] for key in GAMES[name].summary.phrases("reasons.json")}
    assert {f"kind.{code}" for code in seen} <= set(GAMES[name].summary.phrases("coach.json"))


@pytest.mark.parametrize("name", GAMES)
def test_nearly_every_slip_has_a_reason(name):
    plugin, chance = GAMES[name], Random(0)
    views = choices_in(name, 600 if plugin.game.lists_moves else 120)
    found = [grade_move(plugin.coach, view, plugin.easy(view, chance, 0), praise=False) for view in views]
    reasons = [it.reason is not None for it in found if it.grade not in SOUND]
    assert len(reasons) > 50
    assert sum(reasons) >= 0.9 * len(reasons)


OTHERS = "4C 5C 6C 7C 8C", "4D 5D 6D 7D 8D"


@pytest.mark.parametrize(
    ("deal", "worse", "better", "never"),
    [
        (ending("AH 2S 3S 4S", "5H", OTHERS[0], "KD 9D", leader=3, moves="KD"), "AH", "pass", "feeds_last_card"),
        (ending("TS JS QS KS AS 3S", *OTHERS, "9H"), "QS KS AS", "TS JS QS", "breaks"),
        (ending("3S 4S 4H 4D 5H 6S 7S", "5C 6C", "5D 6D", "3H 9D", leader=3, moves="3H"), "4S", "pass", "breaks"),
        (ending("3S 3C JS KS", *OTHERS, "9H 9D"), "JS", "3S 3C", "more_sets"),
        (ending("3S 9S", *OTHERS, "8H 3D", leader=3, moves="8H"), "pass", "9S", "feeds_last_card"),
        (ending("3S 9S 2S", *OTHERS, "8H 3D", leader=3, moves="8H"), "pass", "9S", "spends_twos"),
    ],
)
def test_reasons_that_misled(deal, worse, better, never):
    coach = GAMES["tienlen"].coach
    values = (MoveValue(move, 0, dict.fromkeys(coach.outcomes, 0)) for move in (worse, better))
    found = [it.fault for it in coach.differences(deal.view(0), *values)]
    assert found
    assert never not in found


def test_with_nothing_played_and_a_rival_nearly_out_the_reason_is_freezing():
    run = "3C 4C 5C 6C 7C 8C 9C TC"
    view = dealt("TS", "", "", f"{run} 9H", leader=3, moves=f"{run}, pass, pass, pass, 9H").view(0)
    found, (_, why) = grade_move(GAMES["tienlen"].coach, view, "pass"), GAMES["tienlen"].hints(view)[0]
    assert (found.reason.code, found.reason.cards, bool(why)) == ("risks_freezing", found.best, True)


def explained(name, deal, worse, better, risk=""):
    """Returns the fault and the merit that seat 0 is given, when the moves' chances differ only in this risk."""
    coach, view = GAMES[name].coach, deal.view(0)
    assert {worse, better} <= {*view.legal}
    even = dict.fromkeys(coach.outcomes, 0.1)
    found = coach.difference(view, MoveValue(worse, 0, even | {risk: 0.3}), MoveValue(better, 0, even))
    return found and (found.as_fault(), found.as_merit())


@pytest.mark.parametrize(
    ("deal", "worse", "better", "risk", "fault", "merit"),
    [
        (
            dealt("9S", "", "", "8H", leader=3, moves="8H"),
            *("pass", "9S", "frozen"),
            MoveReason("risks_freezing", "9S"),
            MoveReason("avoids_freezing", "9S"),
        ),
        (
            ending("3S 9S 2H", *OTHERS, "8H 3D 3H", leader=3, moves="8H"),
            *("9S", "2H", "stuck"),
            MoveReason("holds_twos", "2H", 20, 20),
            MoveReason("sheds_twos", "2H", 20, 20),
        ),
        (
            ending("3S 9S AS AH", *OTHERS, "KH 3D 3H 9H TH", leader=3, moves="KH"),
            *("pass", "AS", ""),
            MoveReason("yields_round", "3S"),
            MoveReason("goes_for_lead", "3S"),
        ),
        (
            ending("3S 7S JS", *OTHERS, "5H 3D 3H", leader=3, moves="5H"),
            *("JS", "7S", ""),
            MoveReason("overpays", "JS"),
            MoveReason("goes_low", "JS"),
        ),
        (
            ending("3S 5S 6S 7S JS", *OTHERS, "9H 9D"),
            *("3S", "5S 6S 7S", ""),
            MoveReason("wastes_lead", "5S 6S 7S"),
            MoveReason("uses_lead", "5S 6S 7S"),
        ),
    ],
)
def test_tienlen_reasons_name_the_cards(deal, worse, better, risk, fault, merit):
    assert explained("tienlen", deal, worse, better, risk) == (fault, merit)


def test_a_higher_suit_is_worth_keeping_only_if_an_unseen_card_lies_between():
    deal = ending("3S 9S 9C 9H", *OTHERS, "5H 3D 3H", leader=3, moves="5H")
    assert explained("tienlen", deal, "9H", "9C")[0] == MoveReason("overpays", "9H")
    assert explained("tienlen", deal, "9C", "9S") is None


@pytest.mark.parametrize(
    ("deal", "worse", "better", "risk", "fault", "merit"),
    [
        (
            tusac.dealt(f"{tusac.FIFTEEN} Cr Cr Cr Cr Rr Ar"),
            *("Ar", "Rr", "feeds"),
            MoveReason("easy_to_take", "Kr Ar Er", 11, 3),
            MoveReason("hard_to_take", "Ar", 3, 11),
        ),
        (
            tusac.dealt(f"{tusac.FIFTEEN} Pg Pg Ar Er Rr Cr"),
            *("Rr", "Ar", ""),
            MoveReason("needs_general", "Kr"),
            MoveReason("needs_no_general", "Kr"),
        ),
        (
            tusac.dealt(f"{tusac.FIFTEEN} Pg Pg Rr Rr Hr Ar"),
            *("Hr", "Ar", ""),
            MoveReason("throws_partner", "Rr"),
            MoveReason("throws_lone", "Rr"),
        ),
    ],
)
def test_tusac_reasons_name_the_cards(deal, worse, better, risk, fault, merit):
    assert explained("tusac", deal, f"discard {worse}", f"discard {better}", risk) == (fault, merit)


def test_a_discard_that_nobody_took_before_is_called_safer_only_if_the_chances_agree():
    hands = f"{tusac.TWELVE} Pg Pg Pg Hw Aw Er Er Ar", "", "", "Rr"
    deal = tusac.dealt(*hands, stock="Rr", dealer=3, moves="3: discard Rr")
    reasons = MoveReason("untried_discard", "Rr"), MoveReason("tried_discard", "Rr")
    assert explained("tusac", deal, "discard Ar", "discard Rr", "feeds") == reasons
    assert explained("tusac", deal, "discard Ar", "discard Rr") != reasons
