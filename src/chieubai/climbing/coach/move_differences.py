"""This module finds how two moves differ in a climbing game, so that the coach can say why one is better."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from chieubai.climbing.cards import RANKS, TWOS, Cards, each, gather, highest, lowest, of_rank, rank, write
from chieubai.climbing.move_parser import read_play
from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import CardSet
from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, chance_favours

_LOW, _HIGH, _ACE = map(RANKS.index, "9QA")
_NEAR_THE_END = 3
_LONG = 3
"""A set of so many cards seldom fits what a rival leads."""
_LEAST_RISK_GAP = 5
"""The percentage points by which a risk must differ, to be named before the cards."""


class MoveFacts(ABC):
    """What can be said of one move, and of the hand that it leaves."""

    def __init__(self, view: SeatKnowledge[Any], text: str) -> None:
        self.view, self.text = view, text
        self.cards = read_play(text) or 0
        self.set = view.sets.require_set(self.cards) if self.cards else None
        self.rest = view.hand ^ self.cards

    @cached_property
    def sets_left(self) -> list[Cards]:
        """The sets left, as a player counts them: 2s that go together are one, though the plan plays them singly."""
        sets = self.view.sets
        kept = [held.cards for held in sets.arrange(self.rest ^ self.lone_twos)]
        return [*kept, *filter(None, self.twos_left)]

    @property
    def singles_left(self) -> int:
        return sum(cards.bit_count() == 1 and not cards & TWOS for cards in self.sets_left)

    @property
    def strands_twos(self) -> bool:
        return bool(self.set and (self.view.ends_on_twos(self.set) or self.view.leaves_only_twos(self.set)))

    @property
    @abstractmethod
    def cut(self) -> int:
        """The coins that the move wins by cutting, or 0."""

    @property
    def lone_twos(self) -> Cards:
        """The 2s left that are in no straight."""
        return sum(held.cards for held in self.view.sets.arrange(self.rest) if held.twos)

    @property
    def twos_left(self) -> list[Cards]:
        """Those 2s, in the groups that could be played together."""
        return [self.lone_twos]

    @property
    def unbeatable(self) -> bool:
        """Whether no rival who may still answer the move could beat it."""
        view = self.view
        return self.set is not None and not any(
            answer.size <= view.counts[seat] and (seat not in view.passed or view.sets.may_answer_after_passing(answer))
            for answer in view.sets.strongest(view.unseen)
            if view.sets.beats(answer, self.set)
            for seat in view.rivals
        )

    @property
    def last_cards_that_go_out(self) -> int:
        """The number of unseen cards with which a rival could go out next. A pass leaves the table's set to beat."""
        top, sets = self.set or self.view.table, self.view.sets
        cards = self.view.unseen if sets.may_end_on_twos else self.view.unseen & ~TWOS
        return sum(bool(top and sets.beats(sets.require_set(1 << card), top)) for card in each(cards))

    def easier_to_beat_than(self, other: "MoveFacts") -> bool:
        """Whether the other is the same set but higher, and some unseen set lies between them."""
        view, low, high = self.view, self.set, other.set
        if not low or not high or low.bomb or high.bomb or not view.sets.beats(high, low):
            return False
        most = max((view.counts[seat] for seat in view.rivals if seat not in view.passed), default=0)
        between = view.unseen & (1 << high.top) - 1
        return rank(high.top) > rank(low.top) and view.sets.can_be_beaten(low, between, min(most, low.size))

    def needlessly_above(self, other: "MoveFacts") -> bool:
        """Whether the other is the same set but lower. A higher suit counts only if an unseen card lies between."""
        high, low = self.set, other.set
        if not high or not low or (high.kind, high.size) != (low.kind, low.size) or high.top <= low.top:
            return False
        between = any(low.top < card < high.top for card in each(self.view.unseen))
        return rank(high.top) > rank(low.top) or (between and self.view.sets.beats(high, low))

    def spoils(self, held: CardSet) -> bool:
        """Whether it neither plays those ranks together, nor leaves them to be played so."""
        ranks = _ranks(held.cards)
        spare = (_ranks(it.cards) == ranks for it in self.view.sets.sets_in(self.rest) if it.size == held.size)
        return not (ranks <= _ranks(self.cards) or any(spare))


def _ranks(cards: Cards) -> Counter[int]:
    return Counter(map(rank, each(cards)))


def differences(
    own: MoveFacts, other: MoveFacts, worse: MoveValue, better: MoveValue, proofs: Mapping[str, bool]
) -> Iterator[MoveDifference]:
    """Yields what is true of the worse move, `own`, and not of the better, the most important first."""
    view = own.view
    yield from _ending_differences(view, own, other, proofs)
    # A risk is named only where the coach's chances bear it out: early if they differ widely, and otherwise late.
    risks = {"frozen": _freezing_difference(view, own, other), "stuck": _stuck_difference(own, other)}
    wide = [outcome for outcome in risks if chance_favours(outcome, worse, better, _LEAST_RISK_GAP)]
    for outcome in wide:
        yield from risks.pop(outcome)
    yield from _spending_differences(view, own, other)
    if other.unbeatable and not own.unbeatable:
        yield MoveDifference("gives_up_lead", "unbeatable")
    if not own.set and other.set and 0 < (left := view.counts[view.owner]) <= _NEAR_THE_END:
        yield MoveDifference("lets_through", "stands_in_the_way", "", left, left)
    yield from _hand_differences(view, own, other)
    for outcome, found in risks.items():
        if chance_favours(outcome, worse, better):
            yield from found
    yield from _plan_differences(view, own, other)


def _ending_differences(
    view: SeatKnowledge[Any], own: MoveFacts, other: MoveFacts, proofs: Mapping[str, bool]
) -> Iterator[MoveDifference]:
    if own.strands_twos and not other.strands_twos:
        yield MoveDifference("strands_twos", "frees_twos")
    if own.rest and not other.rest and not other.strands_twos:
        yield MoveDifference("misses_out", "goes_out")
    if other.cut and not own.cut:
        yield MoveDifference("misses_cut", "cuts", "", other.cut, other.cut)
    if proofs.get(other.text) and proofs.get(own.text) is False:
        yield MoveDifference("drops_sure_win", "sure_win")
    waiting = [seat for seat in view.rivals if view.counts[seat] == 1 and seat not in view.passed]
    if waiting and other.set and (own.set or view.owner not in waiting):  # after a pass, the owner need beat nothing
        feeds, blocks = own.last_cards_that_go_out, other.last_cards_that_go_out
        yield from [MoveDifference("feeds_last_card", "blocks", "", feeds, blocks)] * (feeds > blocks)


def _freezing_difference(view: SeatKnowledge[Any], own: MoveFacts, other: MoveFacts) -> Iterator[MoveDifference]:
    if other.set and not own.set and view.hand.bit_count() == view.sets.hand_size:
        yield MoveDifference("risks_freezing", "avoids_freezing", other.set.as_held)


def _stuck_difference(own: MoveFacts, other: MoveFacts) -> Iterator[MoveDifference]:
    fine = own.view.sets.fine_for_twos
    if fine(own.rest) > fine(other.rest):
        twos = other.cards & own.rest & TWOS
        yield MoveDifference("holds_twos", "sheds_twos", write(twos), fine(twos), fine(twos))


def _spending_differences(view: SeatKnowledge[Any], own: MoveFacts, other: MoveFacts) -> Iterator[MoveDifference]:
    if not own.set:
        return
    plan = view.sets.arrange(view.hand)
    broken = [held for held in plan if not held.twos and own.spoils(held) and not other.spoils(held)]
    if broken and len(own.sets_left) >= len(other.sets_left) + bool(other.set):
        yield MoveDifference("breaks", "keeps_whole", max(broken, key=lambda held: held.size).as_held)
    if own.set.twos and own.rest and not other.cards & TWOS:
        yield MoveDifference("spends_twos", "keeps_twos", write(own.cards & TWOS))
    top = rank(own.set.top)
    if top >= _HIGH and own.rest and (not other.set or rank(other.set.top) < top):
        yield MoveDifference("spends_high", "keeps_high", write(of_rank(own.cards, top)))


def _hand_differences(view: SeatKnowledge[Any], own: MoveFacts, other: MoveFacts) -> Iterator[MoveDifference]:
    if other.set and len(own.sets_left) > len(other.sets_left):
        if own.set:
            yield MoveDifference("more_sets", "fewer_sets", "", len(own.sets_left), len(other.sets_left))
        elif rank(other.set.top) < _ACE or other.set.size > 2:  # higher ones are played to win, not to be rid of
            yield MoveDifference("misses_shed", "sheds_set", other.set.as_held)
    low = rank(lowest(view.hand))
    if low <= _LOW and of_rank(own.rest, low) and not of_rank(other.rest, low):
        yield MoveDifference("keeps_low", "sheds_lowest", write(of_rank(own.rest, low)))
    if own.singles_left > other.singles_left:
        yield MoveDifference("more_singles", "fewer_singles", "", own.singles_left, other.singles_left)
    if own.easier_to_beat_than(other):
        yield MoveDifference("too_low", "higher", other.text)


def _plan_differences(view: SeatKnowledge[Any], own: MoveFacts, other: MoveFacts) -> Iterator[MoveDifference]:
    if not other.set:
        return
    if not own.set:
        weakest = min(other.sets_left, key=highest, default=0)
        if weakest and rank(highest(weakest)) < _HIGH <= rank(other.set.top):
            yield MoveDifference("yields_round", "goes_for_lead", write(weakest))
        return
    if own.needlessly_above(other):
        higher = gather(card for card in each(own.cards) if other.set.top < card <= own.set.top)
        yield MoveDifference("overpays", "goes_low", write(higher))
    needs_lead = other.set.size >= _LONG and not other.set.bomb
    if not view.table and needs_lead and other.set.size > own.set.size and not own.cards & other.cards:
        yield MoveDifference("wastes_lead", "uses_lead", other.set.as_held)


def hand_left(facts: MoveFacts) -> HandLeft:
    """Returns the hand that the move leaves, split into sets and loose cards."""
    sets = facts.sets_left
    singles = sum(cards for cards in sets if cards.bit_count() == 1)
    return HandLeft(
        [facts.view.sets.require_set(cards).as_held for cards in sets if cards.bit_count() > 1], write(singles)
    )
