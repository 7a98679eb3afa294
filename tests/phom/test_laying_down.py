"""Tests the hand's arrangement and the one-tap way to lay down, against a search of every legal sequence."""

from copy import deepcopy
from random import Random

from chieubai.games.phom.laying_down import best_plan
from tests.phom.deals import dealt, lesson_before, play, played_until, rich_deal, some_move
from tests.phom.naive import NaiveDeal, value


def best_ending(naive, seen):
    """Return the best that the naive referee lets the mover do in this turn: minus an ù's coins, or the points left."""
    seat, found = naive.turn, [999]
    for move in naive.legal():
        if move[:7] == "discard":
            found.append(sum(map(value, naive.hands[seat])) - value(move[8:]))
            continue
        (after := deepcopy(naive)).apply(move)
        position = (
            frozenset(after.hands[seat]),
            frozenset(frozenset(meld) for _, meld in after.melds),
            len(after.senders),
        )
        if move == "out":
            found.append(naive.coins[seat] - after.coins[seat])
        elif position not in seen:
            seen.add(position)
            found.append(best_ending(after, seen))
    return min(found)


def test_the_best_way_is_legal_and_no_sequence_of_moves_does_better():
    went_out = kept = 0
    for seed in range(120):
        chance = Random(seed)
        deal = rich_deal(chance)
        naive = NaiveDeal(deal.record().tags)
        while not deal.over:
            seat, board = deal.due[0], deal.board
            if board.laying and board.history[-1][1].verb in ("draw", "take"):
                plan, trial = best_plan(board, deal.hands[seat]), deepcopy(naive)
                for move in [*(move.text for move in plan.moves), *["out"] * bool(plan.out)]:
                    assert move in trial.legal()
                    trial.apply(move)
                result = naive.coins[seat] - trial.coins[seat] if plan.out else plan.points
                assert result == best_ending(naive, set()), deal.record().text()
                went_out, kept = went_out + bool(plan.out), kept + (not plan.out)
            move = some_move(deal, chance)
            deal.apply(seat, move)
            naive.apply(move)
    assert min(went_out, kept) > 20


def test_a_hand_is_shown_as_melds_live_ca_and_loose_cards():
    shown = dealt("AS 2S 3S 3C 3D 9C JC QH KD 6H").view(0).scene()
    assert (shown["melds"], shown["cas"], shown["loose"]) == (["3S 3C 3D"], ["9C JC"], "AS 2S 6H QH KD")
    assert shown["points"] == 54  # A♠ 2♠ is no cạ now, since the 3♠ is in a meld


def test_the_scene_says_what_a_discard_risks_and_why_one_is_refused():
    early, late = (lesson_before(move).view(0).scene() for move in ("discard JH", "discard KS"))
    assert [(it["chot"], it["price"]) for it in (early, late)] == [(False, 5), (True, 20)]
    assert early["refusals"]["discard 4H"] == {"code": "breaks_meld", "details": {"card": "6H", "cards": "4H 5H 6H"}}
    assert not lesson_before("discard KS", "chot=fourth_discard").view(0).scene()["chot"]
    assert lesson_before("lay 4H 5H 6H").view(0).scene()["best_way"] == [
        "lay 4H 5H 6H",
        "lay 7S 7C 7D",
        "send 9C to TC",
    ]


def test_the_scene_names_a_third_take_and_who_is_liable_after_a_chot():
    deal = played_until(lambda deal: deal.due and deal.board.offered and deal.board.takes(deal.due[0]) == 2)
    assert deal.view(0).scene()["third_take"]
    deal = played_until(lambda deal: deal.due and deal.board.take_is_chot and "take" in deal.view(deal.due[0]).legal)
    assert play(deal, "take").view(0).scene()["liable"] == deal.due[0]
