"""Defines the commands `chieubai score tusac` and `chieubai odds tusac`."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import typer

from chieubai.console import (
    REFUSED,
    WRONG_USAGE,
    AsJson,
    RulesText,
    fail,
    open_file,
    print_json,
    printable,
    rules_argument,
)
from chieubai.core.deal import Json
from chieubai.core.refusal import Refusal
from chieubai.core.text import lines
from chieubai.games.tusac import hand_scorer
from chieubai.games.tusac.game import TUSAC
from chieubai.games.tusac.odds import DECK_SIZE
from chieubai.games.tusac.odds import odds as hand_odds
from chieubai.games.tusac.rules import RULEBOOK

_KINDS = {
    "general": "Tướng",
    "pair": "pair",
    "three": "three, one taken",
    "khap": "khạp",
    "khui": "khui",
    "quan": "quằn",
    "soldiers": "mixed Tốt",
    "run": "lẻ",
}
_PLACES = {"held": "{}", "taken": "[{}]", "dealt": "({})", "winning": "+{}"}
_COUNTED = {"generals": "Tướng", "pairs": "Pairs", "khap": "Khạp", "quan": "Quằn"}
_LEAST_SHOWN = 0.00005
_MISCOUNTS = {
    "bonus": "adding the 3 for going out, which belongs to the payment",
    "payment": "giving the payment or the doubled total, not the lệnh",
    "misvalued": "counting {cards} as {counted}, not {lenh}",
    "left_out": "leaving out {cards} ({lenh})",
    "twice": "counting {cards} ({lenh}) twice",
}


def score(
    hand: Annotated[
        list[str] | None,
        typer.Argument(metavar="HAND", help="Taken groups in [ ], a dealt quằn in ( ), + before a taken winning card."),
    ] = None,
    file: Annotated[Path | None, typer.Option(help="One hand a line; - is standard input.")] = None,
    rules: RulesText = "standard",
    claimed: Annotated[int | None, typer.Option(min=0, max=hand_scorer.MAX_CLAIM, help="Check your own total.")] = None,
    as_json: AsJson = False,
) -> None:
    """Count a Tứ Sắc hand: its lệnh and payment, or its rubbish and what would complete it."""
    if (hand is None) == (file is None):
        fail("give either a HAND or --file", WRONG_USAGE)
    table = RULEBOOK.read(rules_argument(TUSAC, rules))
    refused, number = False, 0
    for number, text in _hands_in(file) if file else [(1, _as_one_text(hand or []))]:
        read: Json = {}
        try:
            found = hand_scorer.read_hand(text, table)
            read = {"read": list(map(hand_scorer.describe_item, found.items))}
            answer = hand_scorer.score_hand(found, table, claimed)
        except Refusal as refusal:
            refused, answer = True, {"error": str(refusal)} | ({"line": number} if file else {})
        if as_json:
            print_json(answer | read)
        else:
            said = [*_in_words(answer), *([_read_back(read["read"])] if read.get("read") else [])]
            print(printable((f"Line {number}: " if file else "") + "\n".join(said)))
    if not number:
        fail(f"{file} holds no hand")
    raise typer.Exit(REFUSED if refused else 0)


def _as_one_text(arguments: list[str]) -> str:
    """Join the shell's words. Two that were each quoted, as in "xe đỏ 3" "pháo xanh", are separate items."""
    gaps = [", " if " " in before and " " in after else " " for before, after in pairwise(arguments)]
    return "".join(gap + argument for gap, argument in zip(["", *gaps], arguments, strict=False))


def _read_back(items: list[Json]) -> str:
    """Write out the cards that were understood, item by item, in a form that can be typed in again."""
    count = sum(len(item["cards"].split()) for item in items)
    written = ", ".join(_PLACES[item["place"]].format(item["cards"]) for item in items)
    return f"Read as {count} {'card' if count == 1 else 'cards'}: {written}"


def _hands_in(file: Path) -> Iterator[tuple[int, str]]:
    with open_file(file) as text:
        for number, line in enumerate(lines(text), 1):
            if line and (hand := line.partition("#")[0].strip()):
                yield number, hand


def _in_words(answer: Json) -> list[str]:
    """Write the answer of `score_hand` as lines of English."""
    if "error" in answer:
        return [answer["error"]]
    groups = [f"  {group['cards']:<13}{_KINDS[group['kind']]:<18}{group['lenh']}" for group in answer["groups"]]
    if not answer["complete"]:
        wanted = [f"Waiting for: {' '.join(answer['waits'])}"] if answer.get("waits") else []
        wanted += [f"Discard {card} to wait for: {' '.join(waits)}" for card, waits in answer.get("swaps", {}).items()]
        heading = f"Not complete: {answer['rubbish']} rubbish {answer['loose']}"
        heading = heading if answer["rubbish"] else "All 20 cards are in groups, but going out takes 21."
        return [heading, *groups, *(wanted or ["No single card would complete it."])]
    if "below_minimum" in answer:
        heading = f"{answer['lenh']} lệnh: complete, but below the minimum of {answer['below_minimum']}"
    else:
        heading = f"{answer['lenh']} lệnh{', doubled' * answer['doubled']}: each other player pays {answer['payment']}"
    return [heading, *groups, *(_claim(answer["claim"]) if "claim" in answer else [])]


def _claim(claim: Json) -> list[str]:
    if claim["right"]:
        return [f"Your {claim['lenh']} is right."]
    verdict = "can't be right: a complete hand's lệnh is always odd" if claim["even"] else "is not right"
    causes = [f"  It may come from {_MISCOUNTS[slip['slip']].format(**slip)}." for slip in claim["slips"]]
    return [f"Your {claim['lenh']} {verdict}.", *(causes or ["  No one slip explains it: check each group above."])]


def odds(
    cards: Annotated[int, typer.Option(min=1, max=DECK_SIZE, help="The dealer has 21.")] = 20,
    rules: Annotated[str, typer.Option(help="No option changes the deal.")] = "standard",
    as_json: AsJson = False,
) -> None:
    """Exact odds for one dealt hand.

    How many Tướng, pairs, khạp and quằn it has.
    """
    rules_argument(TUSAC, rules)
    chances = hand_odds(cards)
    if as_json:
        print_json(chances)
        return
    headlines = "no Tướng {no_general:.2%}, a khạp {any_khap:.2%}, a quằn {any_quan:.2%}".format(**chances)
    print(f"In {cards} cards: {headlines}")
    for name, word in _COUNTED.items():
        spread = [f"{number}: {chance:.2%}" for number, chance in enumerate(chances[name]) if chance >= _LEAST_SHOWN]
        print(f"{word:<6} mean {chances[f'mean_{name}']:.3f}   {'  '.join(spread)}")


COMMANDS = [score, odds]
