"""Asks the score sheet's questions about a Mậu binh showdown with real cards, and pays it as the referee would."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from chieubai.core.deal import Json, Query
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.core.score_sheet_form import (
    SheetChoice,
    SheetForm,
    SheetPhrase,
    choice,
    number_phrase,
    payment_form,
    question_form,
    read_entry,
    require_seats,
    seat_phrase,
)
from chieubai.games.maubinh.instant_wins import PRICES
from chieubai.games.maubinh.payments import BONUSES, ShownHand, payments, settle
from chieubai.games.maubinh.rows import ROWS, Row, RowKind
from chieubai.games.maubinh.rules import RULEBOOK, Rules

Extra = Literal["bonus", "tie", "foul", "instant"]

_BONUS_ROWS = {f"{ROWS[row]}_{kind.code}": (row, kind) for row, kinds in enumerate(BONUSES) for kind in kinds}
"""Each row that wins more than 1 chi, by a name such as "middle_four"."""


class SheetEntry(Struct, omit_defaults=True):
    """All that has been entered about one deal. It is stored in people's sheets, so its fields never change."""

    orders: dict[Row, Annotated[list[int], Meta(max_length=4)]] = {}
    """For each row, the seats from the best. The last may be left out, and any that are foul or claim are ignored."""
    ties: Annotated[list[tuple[Row, int, int]], Meta(max_length=18)] = []
    bonuses: Annotated[list[tuple[int, str]], Meta(max_length=12)] = []
    fouls: Annotated[list[int], Meta(max_length=4)] = []
    claims: dict[int, str] = {}
    aces: Annotated[list[Annotated[int, Meta(ge=0, le=4)]], Meta(max_length=4)] = []
    """The aces that each seat holds, as far as has been asked."""
    four_aces: bool = False
    """Whether someone set them as a four, so that aces aren't counted."""
    adding: Extra | None = None
    named: str = ""
    """The bonus row or the instant win that is being added."""

    def sound_seats(self, rules: Rules) -> list[int]:
        """Return the seats whose rows are compared."""
        return [seat for seat in range(rules.players) if seat not in self.fouls and seat not in self.claims]

    def unplaced(self, row: Row, rules: Rules) -> list[int]:
        return [seat for seat in self.sound_seats(rules) if seat not in self.orders.get(row, [])]

    def whole_order(self, row: Row, rules: Rules) -> list[int]:
        placed = [seat for seat in self.orders.get(row, []) if seat in self.sound_seats(rules)]
        return [*placed, *self.unplaced(row, rules)]


def sheet(query: Query) -> Json:
    """Answer the `sheet` tool with the next form."""
    rules, entry = RULEBOOK.read(query.get("rules", "")), read_entry(query, SheetEntry)
    _require_possible(entry, rules)
    # The rules may have been changed while the deal was being entered.
    if rules.instant_wins == "off":
        entry = replace(entry, claims={}, adding=None if entry.adding == "instant" else entry.adding)
    if rules.foul == "refused":
        entry = replace(entry, fouls=[], adding=None if entry.adding == "foul" else entry.adding)
    if not rules.counts_aces:
        entry = replace(entry, aces=[], four_aces=False)
    answer: Json = msgspec.to_builtins(_extra_form(entry, rules) if entry.adding else _main_form(entry, rules))
    return answer


def _require_possible(entry: SheetEntry, rules: Rules) -> None:
    out = [*entry.fouls, *entry.claims]
    tied, with_bonus = [seat for _, *pair in entry.ties for seat in pair], [seat for seat, _ in entry.bonuses]
    require_seats([*out, *tied, *with_bonus, *(seat for it in entry.orders.values() for seat in it)], rules.players)
    is_possible = (
        all(len(set(seats)) == len(seats) for seats in [out, *entry.orders.values()])
        and all(name in _BONUS_ROWS for _, name in entry.bonuses)
        and all(way in PRICES for way in entry.claims.values())
        and (not entry.named or entry.named in (PRICES if entry.adding == "instant" else _BONUS_ROWS))
        and sum(entry.aces) <= 4
    )
    if not is_possible:
        raise Refusal(RefusalCode.BAD_MESSAGE, "no deal of Mậu binh could have gone this way")


def _main_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask for each row's order and then for the aces, or show the payments once those are known."""
    extras, facts = list(_extras(entry, rules)), list(_facts(entry))
    for row in ROWS:
        if len(unplaced := entry.unplaced(row, rules)) > 1:
            placed = entry.orders.get(row, [])
            choices = (choice(seat_phrase(it), entry, orders=entry.orders | {row: [*placed, it]}) for it in unplaced)
            question = SheetPhrase("sheet.next" if placed else "sheet.best", thing=f"row.{row}")
            return question_form(entry, question, choices, extras, facts)
    aces, left = entry.aces[:3], 4 - sum(entry.aces[:3])
    if rules.counts_aces and not entry.four_aces and left and len(aces) < 3:
        choices = (choice(number_phrase(count), entry, aces=[*aces, count]) for count in range(left + 1))
        extras.append(choice(SheetPhrase("sheet.four_aces"), entry, four_aces=True))
        return question_form(entry, SheetPhrase("sheet.aces", [len(aces)]), choices, extras, facts)
    held = [*aces, *[0] * (3 - len(aces)), left] if rules.counts_aces and not entry.four_aces else []
    hands = [_shown_hand(entry, rules, seat) for seat in range(rules.players)]
    form = payment_form(entry, payments(settle(rules, hands), held), rules.players, extras, facts)
    # A middle four or better needs a bonus at the back too, or the hand is foul.
    kinds = {seat: hands[seat].kinds for seat in entry.sound_seats(rules)}
    weak_backs = [seat for seat, (_, middle, back) in kinds.items() if middle >= RowKind.FOUR and back < middle]
    form.notes = [
        *(SheetPhrase("sheet.out_of_order", thing=f"row.{row}") for row in _doubtful_rows(entry, rules, hands)),
        *(SheetPhrase("sheet.bare_back", [seat]) for seat in weak_backs),
    ]
    return form


def _shown_hand(entry: SheetEntry, rules: Rules, seat: int) -> ShownHand:
    if seat in entry.claims:
        return ShownHand(claim=entry.claims[seat])
    bonuses = dict(_BONUS_ROWS[name] for holder, name in entry.bonuses if holder == seat)
    kinds = [bonuses.get(row, RowKind.HIGH_CARD) for row in range(3)]
    if seat in entry.fouls:
        return ShownHand((0, 0, 0), kinds, is_foul=True)
    orders = {row: entry.whole_order(row, rules) for row in ROWS}
    steps_down = [
        sum(not _are_tied(entry, row, *pair) for pair in pairwise(order[: order.index(seat) + 1]))
        for row, order in orders.items()
    ]
    return ShownHand([-steps for steps in steps_down], kinds)


def _are_tied(entry: SheetEntry, row: Row, seat: int, other: int) -> bool:
    return (row, seat, other) in entry.ties or (row, other, seat) in entry.ties


def _doubtful_rows(entry: SheetEntry, rules: Rules, hands: list[ShownHand]) -> Iterator[Row]:
    """Yield each row whose order puts a bonus below a weaker kind, or parts two seats that were said to tie."""
    for at, row in enumerate(ROWS):
        neighbours = list(pairwise(entry.whole_order(row, rules)))
        ties = [(a, b) for it, a, b in entry.ties if it == row and {a, b} <= {*entry.sound_seats(rules)}]
        is_parted = any({(a, b), (b, a)}.isdisjoint(neighbours) for a, b in ties)
        if is_parted or any(hands[a].kinds[at] < hands[b].kinds[at] for a, b in neighbours):
            yield row


def _possible_ties(entry: SheetEntry, rules: Rules) -> list[tuple[Row, int, int]]:
    """List the neighbours who aren't yet tied, in each row whose order is known."""
    known = [row for row in ROWS if len(entry.unplaced(row, rules)) <= 1]
    neighbours = [(row, a, b) for row in known for a, b in pairwise(entry.whole_order(row, rules))]
    return [it for it in neighbours if not _are_tied(entry, *it)]


def _extras(entry: SheetEntry, rules: Rules) -> Iterator[SheetChoice]:
    has_rows = bool(entry.sound_seats(rules))
    possible: dict[Extra, bool] = {
        "bonus": has_rows,
        "tie": bool(_possible_ties(entry, rules)),
        "foul": has_rows and rules.foul == "pays",
        "instant": has_rows and rules.instant_wins == "on",
    }
    return (choice(SheetPhrase(f"sheet.{name}"), entry, adding=name) for name in possible if possible[name])


def _extra_form(entry: SheetEntry, rules: Rules) -> SheetForm:
    """Ask which bonus, instant win or tie it is, and then whose."""
    done, question = replace(entry, adding=None, named=""), SheetPhrase(f"sheet.{entry.adding}.what")
    if entry.adding == "tie":
        choices = [choice(_tie_phrase(tie), done, ties=[*entry.ties, tie]) for tie in _possible_ties(entry, rules)]
    elif entry.adding != "foul" and not entry.named:
        names = _BONUS_ROWS if entry.adding == "bonus" else PRICES
        choices = [choice(SheetPhrase(f"{entry.adding}.{name}"), entry, named=name) for name in names]
    else:
        question = SheetPhrase(f"sheet.{entry.adding}.who")
        choices = [choice(seat_phrase(seat), _with_extra(entry, done, seat)) for seat in entry.sound_seats(rules)]
    return question_form(entry, question, choices, [choice(SheetPhrase("cancel"), done)], [])


def _with_extra(entry: SheetEntry, done: SheetEntry, seat: int) -> SheetEntry:
    """Give the seat the bonus, foul or instant win that is being added. A row has one bonus at most."""
    if entry.adding == "bonus":
        row = _BONUS_ROWS[entry.named][0]
        others = [it for it in entry.bonuses if (it[0], _BONUS_ROWS[it[1]][0]) != (seat, row)]
        return replace(done, bonuses=[*others, (seat, entry.named)])
    if entry.adding == "foul":
        return replace(done, fouls=[*entry.fouls, seat])
    return replace(done, claims=entry.claims | {seat: entry.named})


def _tie_phrase(tie: tuple[Row, int, int]) -> SheetPhrase:
    return SheetPhrase("sheet.tie.was", tie[1:], thing=f"row.{tie[0]}")


def _facts(entry: SheetEntry) -> Iterator[SheetChoice]:
    """Yield a button for each fact about the deal, which removes that fact."""
    for row, order in entry.orders.items():
        if order:
            others = {other: it for other, it in entry.orders.items() if other != row}
            yield choice(SheetPhrase("sheet.order", order, thing=f"row.{row}"), entry, orders=others)
    for tie in entry.ties:
        yield choice(_tie_phrase(tie), entry, ties=[it for it in entry.ties if it != tie])
    for seat, name in entry.bonuses:
        others_left = [it for it in entry.bonuses if it != (seat, name)]
        yield choice(SheetPhrase("sheet.had", [seat], thing=f"bonus.{name}"), entry, bonuses=others_left)
    for seat in entry.fouls:
        yield choice(SheetPhrase("sheet.foul.was", [seat]), entry, fouls=[it for it in entry.fouls if it != seat])
    for seat, way in entry.claims.items():
        claims = {other: it for other, it in entry.claims.items() if other != seat}
        yield choice(SheetPhrase("sheet.had", [seat], thing=f"instant.{way}"), entry, claims=claims)
    if entry.aces:
        yield choice(SheetPhrase("sheet.aces.was"), entry, aces=[])
    if entry.four_aces:
        yield choice(SheetPhrase("sheet.four_aces"), entry, four_aces=False)
