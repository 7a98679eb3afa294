"""Facts about a move in Tiến lên."""

from collections.abc import Hashable, Iterator

from chieubai.coach.facts import Fact
from chieubai.tienlen.arrange import arrange
from chieubai.tienlen.cards import HAND_SIZE, RANKS, RED, TWOS, Cards, lowest, rank, write
from chieubai.tienlen.coins import worth
from chieubai.tienlen.cpu.endings import can_be_beaten, sure_wins
from chieubai.tienlen.reading import PASS, read_play
from chieubai.tienlen.sets import CardSet, cuts, require_set
from chieubai.tienlen.view import View

_LOW = RANKS.index("T")
_NEAR_THE_END = 3
_EARLY = 7


def _set(move: str) -> CardSet | None:
    cards = read_play(move)
    return require_set(cards) if cards else None


def _low_singles(view: View, hand: Cards) -> int:
    return sum(held.size == 1 and rank(held.top) <= _LOW for held in arrange(hand, view.rules.northern))


def _sets_to_play(view: View, hand: Cards) -> int:
    """As a player counts them: 2s that go together are one set, though the plan plays them singly."""
    together = [hand & TWOS & RED, hand & TWOS & ~RED] if view.rules.northern else [hand & TWOS]
    return len(arrange(hand & ~TWOS, view.rules.northern)) + sum(map(bool, together))


def _broken(view: View, played: CardSet) -> CardSet | None:
    """The set that it takes cards from, if that leaves the hand no fewer sets to play."""
    plan = arrange(view.hand, view.rules.northern)
    if len(arrange(view.hand ^ played.cards, view.rules.northern)) < len(plan):
        return None
    return max(
        (held for held in plan if held.cards & played.cards and held.cards & ~played.cards),
        key=lambda held: held.size,
        default=None,
    )


def _last_card_waits(view: View) -> bool:
    return any(view.counts[seat] == 1 and seat not in view.passed for seat in view.rivals)


def _highest_single(view: View) -> CardSet | None:
    return max((held for held in view.playable if held.size == 1), key=lambda held: held.top, default=None)


def _drawbacks(view: View, move: str) -> Iterator[Fact]:
    played, fewest = _set(move), min(view.counts[seat] for seat in view.rivals)
    rest = view.hand ^ (played.cards if played else 0)
    if played and (view.ends_on_twos(played) or view.leaves_only_twos(played)):
        yield Fact("strands_twos")
    if played and played.size == 1 and _last_card_waits(view) and (top := _highest_single(view)) and top != played:
        yield Fact("feeds_last_card", top.text)
    if played and (broken := _broken(view, played)):
        more = _low_singles(view, rest) - _low_singles(view, view.hand)
        yield Fact("breaks_to_singles" if more > 0 else "breaks", broken.text, max(more, 0))
    if not played and view.hand.bit_count() == HAND_SIZE and fewest <= _EARLY:
        yield Fact("risks_freezing", count=fewest)
    if fewest <= _NEAR_THE_END and rest & TWOS and not (played and played.twos):
        yield Fact("risks_stuck", write(rest & TWOS), fewest)
    if played and played.twos and fewest >= _EARLY:
        yield Fact("spends_twos", played.text, fewest)
    if not played and 0 < view.counts[view.owner] <= _NEAR_THE_END:
        yield Fact("lets_through", count=view.counts[view.owner])


def faults(view: View, move: str, better: str) -> Iterator[Fact]:
    if better in (wins := sure_wins(view)) and move not in wins:
        yield Fact("drops_sure_win")
    shared = {fact.code for fact in _drawbacks(view, better)}
    yield from (fact for fact in _drawbacks(view, move) if fact.code not in shared)


def merits(view: View, move: str) -> Iterator[Fact]:
    if played := _set(move):
        yield from _merits_of_set(view, played)
    elif view.playable and all(held.twos or _broken(view, held) for held in view.playable):
        yield Fact("answers_break" if all(_broken(view, held) for held in view.playable) else "saves_twos")


def _merits_of_set(view: View, played: CardSet) -> Iterator[Fact]:
    if played.cards == view.hand and not view.ends_on_twos(played):
        yield Fact("goes_out")
    if view.table and cuts(played, view.table, view.rules):
        yield Fact("cuts", count=worth(view.table))
    if played.text in sure_wins(view):
        yield Fact("sure_win")
    if _last_card_waits(view) and (played.size > 1 or played == _highest_single(view)):
        yield Fact("blocks")
    if not can_be_beaten(played, view.unseen, max(view.counts[seat] for seat in view.rivals), view.rules):
        yield Fact("unbeatable")
    if view.table and not played.twos and any(held.twos for held in view.playable):
        yield Fact("keeps_twos")
    if played.cards != view.hand and not _broken(view, played):
        sheds_lowest = rank(lowest(played.cards)) == rank(lowest(view.hand))
        if (left := _sets_to_play(view, view.hand ^ played.cards)) < _sets_to_play(view, view.hand):
            yield Fact("sheds_lowest" if sheds_lowest else "breaks_nothing", count=left)


def alike(view: View, move: str) -> Hashable:
    played = _set(move)
    return played and (played.kind, played.size, played.top if view.rules.northern else rank(played.top))


def theme(view: View, best: str, second: str) -> str | None:
    played = _set(best)
    if played and played.cards == view.hand:
        return None
    if (wins := sure_wins(view)) and best in wins and len({alike(view, move) for move in wins}) == 1:
        return "sure_win"
    if _last_card_waits(view) and any(fact.code == "blocks" for fact in merits(view, best)):
        return "blocking"
    if any(held.twos for held in view.playable) and (best == PASS or (view.table and played and not played.twos)):
        return "keeping_a_two"
    return "keeping_sets" if any(fact.code.startswith("breaks") for fact in faults(view, second, best)) else None
