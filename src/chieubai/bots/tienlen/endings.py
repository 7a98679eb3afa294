"""Sure wins: moves after which a seat goes out before its rivals, whatever they hold and however they play.

A pass proves nothing, so any rival may turn out to hold any of the unseen cards. The search therefore lets each of
them play from one shared pool, up to the number of cards that they have.
"""

from functools import lru_cache

from chieubai.tienlen.cards import TWO, Cards, each, gather, of_rank
from chieubai.tienlen.sets import CardSet, beats, require_set, runs, sets_in
from chieubai.tienlen.view import View

_MOST_RIVAL_CARDS = 12
_MOST_POOL = 24
_MOST_POSITIONS = 6000


class _TooDeep(Exception):
    pass


def sure_wins(view: View) -> list[CardSet | None]:
    """None is a pass. Small endings are solved exactly; in the rest, only runs of unbeatable sets are found."""
    counts = tuple(view.counts[seat] for seat in view.rivals)
    wins: list[CardSet | None] = [
        held for held in view.playable if _runs_out(view.hand, held, view.unseen, counts, _answering(view))
    ]
    if wins or sum(counts) > _MOST_RIVAL_CARDS or view.unseen.bit_count() > _MOST_POOL:
        return wins
    ending = _Ending()
    owner = view.rivals.index(view.owner) + 1 if view.owner in view.rivals else _after_gone_owner(view)
    passed = sum(1 << place for place, seat in enumerate(view.rivals, 1) if seat in view.passed)
    moves: list[CardSet | None] = [*view.playable, None] if view.table else [*view.playable]
    try:
        for move in moves:
            if ending.after(move, view.hand, view.unseen, counts, 0, view.table, owner, passed):
                wins.append(move)
    except _TooDeep:
        pass
    return wins


def _answering(view: View) -> int:
    """The most cards held by a rival who is still in this round."""
    return max((view.counts[seat] for seat in view.rivals if seat not in view.passed), default=0)


def _after_gone_owner(view: View) -> int:
    """The set's owner has gone out: the place that leads if all pass, written as its complement."""
    seats = len(view.counts)
    places = [view.seat, *view.rivals]
    return ~min(range(len(places)), key=lambda place: (places[place] - view.owner) % seats)


def _runs_out(hand: Cards, held: CardSet, pool: Cards, counts: tuple[int, ...], answering: int) -> bool:
    """Whether this set and all after it but the last can't be beaten."""
    rest = hand ^ held.cards
    return not rest or (not _beatable(held, pool, answering) and _leads_out(rest, pool, max(counts)))


@lru_cache(maxsize=4096)
def _leads_out(hand: Cards, pool: Cards, most: int) -> bool:
    sets = sets_in(hand)
    return any(held.cards == hand for held in sets) or any(
        not _beatable(held, pool, most) and _leads_out(hand ^ held.cards, pool, most) for held in sets
    )


def _beatable(held: CardSet, pool: Cards, most: int) -> bool:
    return any(best.size <= most and beats(best, held) for best in _strongest(pool))


@lru_cache(maxsize=64)
def _strongest(pool: Cards) -> list[CardSet]:
    """The pool's sets in their highest suits. With every choice of suits there could be millions."""
    held = [each(of_rank(pool, rank))[::-1] for rank in range(TWO + 1)]
    found = [gather(cards[: size + 1]) for cards in held for size in range(len(cards))]
    for width in (1, 2):
        found += runs([[gather(cards[:width])] if len(cards) >= width else [] for cards in held[:TWO]])
    return list(map(require_set, found))


class _Ending:
    """Places count from the searching seat, 0, round its rivals. `passed` has a bit for each place."""

    def __init__(self) -> None:
        self._known: dict[object, bool] = {}

    def after(
        self,
        move: CardSet | None,
        hand: Cards,
        pool: Cards,
        counts: tuple[int, ...],
        place: int,
        table: CardSet | None,
        owner: int,
        passed: int,
    ) -> bool:
        if move is None:
            passed |= 1 << place
        elif place == 0:
            hand, table, owner = hand ^ move.cards, move, 0
            if not hand:
                return True
        else:
            if move.size == counts[place - 1]:
                return False
            counts = (*counts[: place - 1], counts[place - 1] - move.size, *counts[place:])
            pool, table, owner = pool ^ move.cards, move, place
        places = len(counts) + 1
        for step in range(1, places):
            following = (place + step) % places
            if following != owner and not passed >> following & 1:
                return self._wins(hand, pool, counts, following, table, owner, passed)
        return self._wins(hand, pool, counts, owner if owner >= 0 else ~owner, None, 0, 0)

    def _wins(
        self,
        hand: Cards,
        pool: Cards,
        counts: tuple[int, ...],
        place: int,
        table: CardSet | None,
        owner: int,
        passed: int,
    ) -> bool:
        key = hand, pool, counts, place, table and table.cards, owner, passed
        if key not in self._known:
            if len(self._known) > _MOST_POSITIONS:
                raise _TooDeep
            most = counts[place - 1] if place else hand.bit_count()
            sets = [s for s in sets_in(pool if place else hand) if s.size <= most and (not table or beats(s, table))]
            sets.sort(key=lambda held: (-held.size, -held.top))  # going out settles it soonest
            moves: list[CardSet | None] = [*sets, None] if table else [*sets]
            results = (self.after(move, hand, pool, counts, place, table, owner, passed) for move in moves)
            self._known[key] = all(results) if place else any(results)
        return self._known[key]
