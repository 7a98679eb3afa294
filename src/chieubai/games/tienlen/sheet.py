"""The score sheet's questions about a deal of real cards. `coins.py` pays it, as it does any deal."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chieubai.core.deal import Json, Query
from chieubai.core.events import Transfer
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.sheet import Choice, Form, Phrase, asking, choice, name, number, paying, read_entry, require_seats
from chieubai.games.tienlen.cards import HAND_SIZE, RED, TWOS
from chieubai.games.tienlen.cards import each as each_card
from chieubai.games.tienlen.codes import Reason
from chieubai.games.tienlen.coins import Left, pay_for_cut, pay_instant_win, settle
from chieubai.games.tienlen.reading import read_cards
from chieubai.games.tienlen.rules import RULEBOOK, Rules
from chieubai.games.tienlen.sets import CardSet, cuts, require_set, sets_in

_EXAMPLES = {
    "black_two": "2S",
    "red_two": "2H",
    "black_twos": "2S 2C",
    "mixed_twos": "2S 2H",
    "red_twos": "2D 2H",
    "three_twos_black": "2S 2C 2H",
    "three_twos_red": "2S 2D 2H",
    "four_twos": "2S 2C 2D 2H",
    "three_pairs": "3S 3C 4S 4C 5S 5C",
    "four": "3S 3C 3D 3H",
    "four_pairs": "3S 3C 4S 4C 5S 5C 6S 6C",
}
PRIZES = {prize: require_set(read_cards(cards)) for prize, cards in _EXAMPLES.items()}
"""A set of each kind that costs something, since nobody remembers the very cards."""
_HIGHEST_BOMBS = [require_set(read_cards(cards)) for cards in ("AS AC AD AH", "JS JC QS QC KS KC AS AH")]

Extra = Literal["cut", "stacked", "stuck", "frozen", "on_twos", "blamed", "instant"]


class Cut(Struct):
    payer: int
    cutter: int
    prize: str
    stacked: bool
    """On the cut before it."""


class Caught(Struct):
    seat: int
    prize: str


class Entry(Struct, omit_defaults=True):
    order: list[int] = []
    """In which they went out. The last needn't be named."""
    counts: dict[int, Annotated[int, Meta(ge=1, lt=HAND_SIZE)]] = {}
    frozen: list[int] = []
    cuts: list[Cut] = []
    stuck: list[Caught] = []
    on_twos: list[Caught] = []
    blamed: int | None = None
    instant: int | None = None
    adding: Extra | None = None
    named: list[int] = []
    """The seats given so far for what is being added."""
    mending_cut: int | None = None
    """The index of a cut that is being mended in its place, because another is stacked on it."""


def sheet(query: Query) -> Json:
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, Entry)
    _check(entry, rules)
    entry = _allowed(entry, rules)
    if entry.mending_cut is not None:
        form = _mending_cut(entry, entry.mending_cut, rules)
    else:
        form = _adding(entry, rules) if entry.adding else _form(entry, rules)
    answer: Json = msgspec.to_builtins(form)
    return answer


def _check(it: Entry, rules: Rules) -> None:
    placed, caught = [*it.order, *it.frozen, *(each.seat for each in it.on_twos)], [*it.stuck, *it.on_twos]
    cutting = [seat for cut in it.cuts for seat in (cut.payer, cut.cutter)]
    require_seats(
        [*placed, *it.counts, *cutting, *(c.seat for c in caught), it.blamed, it.instant, *it.named], rules.players
    )
    known = {each.prize for each in caught} | {cut.prize for cut in it.cuts} <= PRIZES.keys()
    if not known or len(set(placed)) < len(placed) or not (it.order or _unplaced(it, rules)):
        raise Refusal(RefusalCode.BAD_MESSAGE, "no deal could end so")
    if it.mending_cut is not None and not 0 <= it.mending_cut < len(it.cuts) - 1:
        raise Refusal(RefusalCode.BAD_MESSAGE, "there is no such cut to mend")


def _allowed(it: Entry, rules: Rules) -> Entry:
    """Leaves out what these rules have no place for. They may have been changed while the deal was being entered."""
    return replace(
        it,
        order=it.order if rules.scoring == "places" else it.order[:1],
        counts=it.counts if rules.scoring == "count" else {},
        on_twos=it.on_twos if rules.last_two == "loses" else [],
        blamed=it.blamed if rules.must_block == "on" else None,
        instant=it.instant if rules.instant_wins != "off" else None,
    )


def _unplaced(it: Entry, rules: Rules) -> list[int]:
    placed = {*it.order, *it.frozen, *(each.seat for each in it.on_twos)}
    return [seat for seat in range(rules.players) if seat not in placed]


def _ranking(it: Entry, rules: Rules) -> list[int]:
    return [*it.order, *_unplaced(it, rules), *(each.seat for each in reversed(it.on_twos))]


def _form(it: Entry, rules: Rules) -> Form:
    if it.instant is not None:
        fact = choice(Phrase("sheet.instant.was", [it.instant]), Entry())
        return paying(it, pay_instant_win(rules, it.instant), rules.players, [], [fact])
    unplaced, extras, facts = _unplaced(it, rules), list(_extras(it, rules)), list(_facts(it))
    if len(unplaced) > 1 and (rules.scoring == "places" or not it.order):
        choices = (choice(name(seat), _unplace(it, seat), order=[*it.order, seat]) for seat in unplaced)
        return asking(it, Phrase(f"sheet.place.{len(it.order) + 1}"), choices, extras, facts)
    if it.blamed == _ranking(it, rules)[0]:  # the order was mended, and a winner can't have failed to block
        return _adding(replace(it, blamed=None, adding="blamed"), rules)
    uncounted = [seat for seat in unplaced if it.order and seat not in it.counts]
    if rules.scoring == "count" and uncounted:
        counts = [choice(number(n), it, counts=it.counts | {uncounted[0]: n}) for n in range(1, HAND_SIZE)]
        frozen = choice(Phrase("sheet.all_left", count=HAND_SIZE), it, frozen=[*it.frozen, uncounted[0]])
        return asking(it, Phrase("sheet.cards_left", uncounted[:1]), [*counts, frozen], extras, facts)
    form = paying(it, payments := list(_payments(it, rules)), rules.players, extras, facts)
    charged = {paid.payer for paid in payments if paid.reason == Reason.STUCK}
    spared = [Phrase("sheet.spared", [seat]) for seat in sorted({each.seat for each in it.stuck} - charged)]
    form.notes = spared + [Phrase("sheet.too_many", [seat]) for seat in _overloaded(it)]
    return form


def _overloaded(it: Entry) -> Iterator[int]:
    """The seats that are said to be stuck with more cards than they had left, or with 2s that others have too."""
    twos = Counter[bool]()
    for seat in sorted({each.seat for each in it.stuck}):
        held = [PRIZES[each.prize] for each in it.stuck if each.seat == seat]
        twos += Counter(bool(RED >> card & 1) for prize in held for card in each_card(prize.cards & TWOS))
        if sum(prize.size for prize in held) > it.counts.get(seat, HAND_SIZE) or max(twos.values(), default=0) > 2:
            yield seat


def _payments(it: Entry, rules: Rules) -> Iterator[Transfer]:
    stack: list[tuple[int, CardSet]] = []
    for cut in it.cuts:
        stack = [*(stack if cut.stacked else []), (cut.payer, PRIZES[cut.prize])]
        yield from pay_for_cut(rules, stack, cut.cutter)
    twos = {each.seat: PRIZES[each.prize] for each in reversed(it.on_twos)}

    def left(seat: int) -> Left:
        if seat in twos:
            return Left(twos[seat].size, [twos[seat]])
        cards = HAND_SIZE if seat in it.frozen else it.counts.get(seat, 0)
        return Left(cards, [PRIZES[each.prize] for each in it.stuck if each.seat == seat])

    yield from settle(
        rules, _ranking(it, rules), it.frozen, list(twos), list(map(left, range(rules.players))), it.blamed
    )


def _extras(it: Entry, rules: Rules) -> Iterator[Choice]:
    several = len(it.order) + len(_unplaced(it, rules)) > 1
    possible: dict[Extra, bool] = {
        "cut": True,
        "stacked": bool(it.cuts),
        "stuck": True,
        "frozen": several,
        "on_twos": several and rules.last_two == "loses",
        "blamed": bool(it.order) and it.blamed is None and rules.must_block == "on",
        "instant": it == Entry() and rules.instant_wins != "off",
    }
    for extra in filter(possible.get, possible):
        yield choice(
            Phrase(f"sheet.{extra}"), it, adding=extra, named=[it.cuts[-1].cutter] if extra == "stacked" else []
        )


def _adding(it: Entry, rules: Rules) -> Form:
    """It asks who, then for a cut who else, and then with what."""
    extra, named, done = it.adding, it.named, replace(it, adding=None, named=[])
    cut = extra in ("cut", "stacked")
    if len(named) > cut:
        question, choices = Phrase(f"sheet.{extra}.what", named), _prizes(it, done, rules)
    else:
        barred = named if cut else it.order[:1] + [c.seat for c in it.on_twos] + (it.frozen if extra != "stuck" else [])
        if extra == "blamed":
            barred = _ranking(it, rules)[:1]
        seats = [seat for seat in range(rules.players) if seat not in barred]
        question = Phrase("sheet.cut.by" if named else f"sheet.{extra}.who", named)
        choices = [choice(name(seat), _with_seat(it, done, seat)) for seat in seats]
    return asking(it, question, choices, [choice(Phrase("cancel"), done)], [])


def _with_seat(it: Entry, done: Entry, seat: int) -> Entry:
    match it.adding:
        case "frozen":
            return replace(_unplace(done, seat), frozen=[*it.frozen, seat])
        case "blamed":
            return replace(done, blamed=seat)
        case "instant":
            return Entry(instant=seat)
    return replace(it, named=[*it.named, seat])


def _unplace(it: Entry, seat: int) -> Entry:
    counts = {other: count for other, count in it.counts.items() if other != seat}
    return replace(it, order=[other for other in it.order if other != seat], counts=counts)


def _prizes(it: Entry, done: Entry, rules: Rules) -> list[Choice]:
    found, seat = [], it.named[0]
    for prize, example in PRIZES.items():
        words = Phrase(f"sheet.prize.{prize}")
        playable = example in sets_in(example.cards, rules.northern)
        if it.adding == "stuck" and (example.size <= 2 if example.twos else playable):
            found.append(choice(words, done, stuck=[*it.stuck, Caught(seat, prize)]))
        elif it.adding == "on_twos" and playable and example.twos:
            found.append(choice(words, _unplace(done, seat), on_twos=[*it.on_twos, Caught(seat, prize)]))
        elif len(it.named) == 2 and _can_be_cut(example, it.adding == "stacked", rules):
            found.append(choice(words, done, cuts=[*it.cuts, Cut(seat, it.named[1], prize, it.adding == "stacked")]))
    return found


def _can_be_cut(played: CardSet, stacked: bool, rules: Rules) -> bool:
    playable = played in sets_in(played.cards, rules.northern)
    return playable and any(cuts(bomb, played, rules) for bomb in _HIGHEST_BOMBS) and not (played.twos and stacked)


def _mending_cut(it: Entry, at: int, rules: Rules) -> Form:
    """Asks what was wrong with a cut. Taking it out and adding it again would part it from the one stacked on it."""
    done, cut = replace(it, mending_cut=None), it.cuts[at]

    def becomes(words: Phrase, mended: Cut) -> Choice:
        return choice(words, done, cuts=[*it.cuts[:at], mended, *it.cuts[at + 1 :]])

    prizes = [
        becomes(Phrase(f"sheet.prize.{prize}"), replace(cut, prize=prize))
        for prize, example in PRIZES.items()
        if _can_be_cut(example, cut.stacked, rules)
    ]
    others = [] if cut.stacked else [seat for seat in range(rules.players) if seat not in (cut.payer, cut.cutter)]
    without = [*it.cuts[:at], replace(it.cuts[at + 1], stacked=False), *it.cuts[at + 2 :]]
    extras = [
        *(becomes(Phrase("sheet.cut.other", [seat]), replace(cut, payer=seat)) for seat in others),
        choice(Phrase("sheet.cut.none"), done, cuts=without),
        choice(Phrase("cancel"), done),
    ]
    return asking(it, Phrase("sheet.cut.what", [cut.payer]), prizes, extras, [])


def _facts(it: Entry) -> Iterator[Choice]:
    if it.order:
        yield choice(Phrase("sheet.order", it.order), it, order=[])
    for seat, count in it.counts.items():
        yield choice(Phrase("sheet.had", [seat], count), it, counts=_unplace(it, seat).counts)
    for seat in it.frozen:
        yield choice(Phrase("sheet.frozen.was", [seat]), it, frozen=[other for other in it.frozen if other != seat])
    for at, cut in enumerate(it.cuts):
        later = it.cuts[at + 1 :]
        words = Phrase("sheet.cut.was", [cut.payer, cut.cutter], thing=f"sheet.prize.{cut.prize}")
        if later and later[0].stacked:
            yield choice(words, it, mending_cut=at)
        else:
            yield choice(words, it, cuts=it.cuts[:at] + later)
    for kind, caught in (("stuck", it.stuck), ("on_twos", it.on_twos)):
        for at, each in enumerate(caught):
            words = Phrase(f"sheet.{kind}.was", [each.seat], thing=f"sheet.prize.{each.prize}")
            yield choice(words, it, **{kind: caught[:at] + caught[at + 1 :]})
    if it.blamed is not None:
        yield choice(Phrase("sheet.blamed.was", [it.blamed]), it, blamed=None)
