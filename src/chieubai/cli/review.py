"""Defines `chieubai review`, which prints the coach's grade and reason for each choice in a file of records."""

import re
from collections import Counter, defaultdict
from functools import cache
from typing import Annotated

import msgspec
import typer

from chieubai.cli.arguments import warn_if_slow
from chieubai.cli.record_files import RecordsFile, answer_each
from chieubai.coach import review as coach
from chieubai.coach.game_coach import Coach
from chieubai.coach.grading import SOUND, GradedMove
from chieubai.coach.reasons import MoveReason
from chieubai.console import REFUSED, WRONG_USAGE, AsJson, fail, printable
from chieubai.core.deal import Json
from chieubai.core.record import BadRecord, Record
from chieubai.core.refusal import InputErrorCode, Refusal, quoted
from chieubai.core.text import fold
from chieubai.lab.players import check_effort, skip_compiling
from chieubai.record_loader import ReplayedRecord
from chieubai.registry import GAMES

_HABITS_SHOWN = 5


def review(
    file: RecordsFile,
    seat: Annotated[int, typer.Option(min=0, max=3, help="Whose choices to grade.")] = 0,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Or whichever seat has this Player tag.")] = None,
    effort: Annotated[float, typer.Option(help="How much to search. 0 is the instant review.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Grade one seat's choices in each record, from what it could see at the time."""
    try:
        check_effort(effort)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)
    totals = _HabitCosts()

    def answer(played: ReplayedRecord) -> Json | list[str]:
        found = _review(played, seat if player is None else _seat_of(played, player), effort)
        totals.add(found)
        return found if as_json else _in_words(played.record, found)

    refused = answer_each(file, as_json, answer)
    if totals.records > 1 and not as_json:
        print(printable("\n".join(totals.in_words())))
    raise typer.Exit(REFUSED if refused else 0)


class _HabitCosts:
    """Adds up the coins lost to each kind of mistake, over all the records."""

    def __init__(self) -> None:
        self.records = 0
        self._losses: defaultdict[str, float] = defaultdict(float)
        self._times = Counter[str]()
        self._worst: dict[str, Json] = {}

    def add(self, found: Json) -> None:
        self.records += 1
        for made in (it for it in found["decisions"] if it["grade"] not in SOUND):
            self._losses[fact := made["fact"] or "other"] += made["loss"]
            self._times[fact] += 1
            self._worst[fact] = max(self._worst.get(fact, made), made, key=lambda it: it["loss"])

    def in_words(self) -> list[str]:
        lost = sum(self._losses.values()) / self.records
        lines = [f"In {self.records} records, slips and worse cost {lost:.1f} coins a deal."]
        for fact in sorted(self._losses, key=self._losses.__getitem__, reverse=True)[:_HABITS_SHOWN]:
            cost, worst = self._losses[fact] / self.records, self._worst[fact]
            lines.append(f"{cost:5.1f}  {fact} × {self._times[fact]}, as on line {worst['line']}: {worst['reason']}")
        return lines


def _seat_of(played: ReplayedRecord, player: str) -> int:
    names = [played.record.tags.get(f"Player{seat}", "") for seat in range(played.deal.seats)]
    if fold(player) in (folded := list(map(fold, names))):
        return folded.index(fold(player))
    others = "".join(f"; {quoted(name, 100)} has one" for name in dict.fromkeys(names) if name)
    raise BadRecord(
        InputErrorCode.NO_SEAT, f"no Player tag names {quoted(player)}{others}", played.record.line_of("Game")
    )


def _review(played: ReplayedRecord, seat: int, effort: float) -> Json:
    plugin, record, deal = played
    game = plugin.game
    if plugin.coach is None:
        raise BadRecord(InputErrorCode.NO_GAME, f"{game.title} has no coach", record.line_of("Game"))
    if seat >= deal.seats:
        raise BadRecord(
            InputErrorCode.NO_SEAT, f"there is no seat {seat}: this deal seats {deal.seats}", record.line_of("Game")
        )
    judged = coach.review(_coach(game.name, bool(effort)), game, deal, seat, effort)
    decisions = [
        {"line": record.move_lines[choice.at], **msgspec.to_builtins(found), "reason": _reason(game.name, found)}
        | {"fact": found.reason and found.reason.code}
        | {"moves": [{"move": it.move, "coins": it.coins, **it.chances} for it in found.moves]}
        for choice, found in judged
    ]
    summary = coach.summarise(deal, seat, judged)
    split = {name: getattr(summary, name) for name in ("dealt", "play", "luck", "result")}
    return {"seat": seat, "over": deal.over, "decisions": decisions, "summary": split if deal.over else None}


@cache
def _coach(game: str, searches: bool) -> Coach:
    if searches:
        warn_if_slow(GAMES[game])
    return (GAMES[game] if searches else skip_compiling(GAMES[game])).require_coach()


@cache
def _phrases(game: str) -> Json:
    return GAMES[game].summary.phrases("reasons.json")


def _reason(game: str, found: GradedMove) -> str:
    if not (fact := found.reason):
        worse = f"About {found.loss:.1f} coins worse" if found.loss >= 0.05 else "A shade worse"
        return f"{worse} than {found.best}." if found.loss else "Nothing was better."
    phrases, key = _phrases(game), f"fact.{fact.code}"
    phrase = phrases.get(key + {0: ".zero", 1: ".one"}.get(fact.count, "")) or phrases[key]
    return f"{found.played} {_fill_blanks(phrase['en'], fact)}."


def _fill_blanks(phrase: str, fact: MoveReason) -> str:
    """Fills "{count}" or "{count coin|coins}" from the fact, as the client's `fillBlanks` does."""

    def filled(blank: re.Match[str]) -> str:
        name, singular, plural = blank.groups()
        value = getattr(fact, name)
        return f"{value} {singular if value == 1 else plural}" if plural else str(value)

    return re.sub(r"{(\w+)(?: ([^{}|]+)\|([^{}|]+))?}", filled, phrase)


def _in_words(record: Record, answer: Json) -> list[str]:
    name = record.tags.get(f"Player{answer['seat']}")
    lines = [f"Seat {answer['seat']}{f' ({name})' if name else ''}, in the record on line {record.line_of('Game')}"]
    for made in answer["decisions"]:
        better = "" if made["grade"] in ("best", "good") else f", −{made['loss']:.1f}; {made['best']} is better"
        lines.append(f"line {made['line']}: {made['played']} ({made['grade']}{better}). {made['reason']}")
    if split := answer["summary"]:
        lines.append(
            "Result {result:+}: the cards {dealt:+.1f}, the play {play:+.1f}, later luck {luck:+.1f}".format(**split)
        )
    return lines if answer["decisions"] else [*lines, "It had no choice to make."]
