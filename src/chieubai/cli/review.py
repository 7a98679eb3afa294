import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from chieubai.cli.common import REFUSED, AsJson, print_json, printable, read_file
from chieubai.coach import review as coach
from chieubai.coach.records import Replayed, replayed
from chieubai.game.deal import Json
from chieubai.game.record import BadRecord, read_records
from chieubai.registry import COURSES


def review(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file of records, or - for standard input.")],
    seat: Annotated[int, typer.Option(min=0, max=3, help="Whose choices to grade.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Grade one seat's choices in each record, from what it could see at the time."""
    refused = False
    for record in list(read_records(read_file(file))) or [BadRecord("no record found: one starts with a Game tag", 1)]:
        try:
            answer = _review(replayed(COURSES, record), seat)
        except BadRecord as error:
            refused, answer = True, {"error": str(error), "line": error.line}
        if as_json:
            print_json(answer)
        else:
            print(printable("\n".join(_in_words(file, answer))), end="\n\n", flush=True)
    raise typer.Exit(REFUSED if refused else 0)


def _review(played: Replayed, seat: int) -> Json:
    course, record, deal = played
    game = course.kit.game
    if seat >= deal.seats:
        raise BadRecord(f"there is no seat {seat}: this deal seats {deal.seats}", record.line_of("Game"))
    judged = [(choice, coach.judge(course, choice.view, choice.played)) for choice in coach.choices(game, record, seat)]
    decisions = [
        {"line": record.move_lines[choice.at], **msgspec.to_builtins(found), "reason": _reason(game.name, found)}
        | {"fact": found.reason and found.reason.code}
        for choice, found in judged
    ]
    summary = coach.summarise(deal, seat, judged)
    split = {name: getattr(summary, name) for name in ("dealt", "play", "luck", "result")}
    return {"seat": seat, "over": deal.over, "decisions": decisions, "summary": split if deal.over else None}


@cache
def _phrases(game: str) -> Json:
    return dict(json.loads(files("chieubai").joinpath("web", game, "reasons.json").read_text("utf-8")))


def _reason(game: str, found: coach.Judgement) -> str:
    if not (fact := found.reason):
        return f"About {found.loss:.1f} coins worse than {found.best}." if found.loss else "Nothing was better."
    phrases, key = _phrases(game), f"fact.{fact.code}"
    phrase = (phrases.get(f"{key}.one") if fact.count == 1 else None) or phrases[key]
    text = re.sub(r"{(\w+)}", lambda blank: str(getattr(fact, blank[1])), phrase["en"])
    return f"{found.best if fact.of_best else found.played} {text}."


def _in_words(file: Path, answer: Json) -> list[str]:
    if "error" in answer:
        return [f"{file}, line {answer['line']}: {answer['error']}"]
    lines = []
    for made in answer["decisions"]:
        better = "" if made["grade"] in ("best", "good") else f", −{made['loss']:.1f}; {made['best']} is better"
        lines.append(f"line {made['line']}: {made['played']} ({made['grade']}{better}). {made['reason']}")
    if split := answer["summary"]:
        lines.append(
            "Result {result:+}: the cards {dealt:+.1f}, the play {play:+.1f}, later luck {luck:+.1f}".format(**split)
        )
    return lines or [f"Seat {answer['seat']} has had no choice to make."]
