"""Tests reading records: files as editors save them, mistyped tags, and the errors and warnings that result."""

import codecs
import io
import re
import tracemalloc
import unicodedata
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chieubai.core.record import BadRecord, Record
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import Refusal
from chieubai.core.replay import replay, resume
from chieubai.core.text import decode, fold, open_text, tidy
from chieubai.games.tienlen.game import TIENLEN
from chieubai.record_loader import replay_record
from chieubai.registry import GAMES
from tests.tienlen.deals import dealt

PLAIN = dealt("3S 5S", "4S", moves="3S, 4S, pass").record().text()
LINES = PLAIN.splitlines()
TITLES = ["═" * 20, "Ván bài đêm 30🧧", "#" * 40, "🧧🧧 " * 9000]


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + PLAIN.encode(),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        PLAIN.encode("utf-32"),
        *(f"{title}\n{PLAIN}".encode(wide) for title in TITLES for wide in ("utf-16", "utf-16-le", "utf-16-be")),
        PLAIN.replace("S ", "♠ ").replace("H ", "♥️ ").encode("utf-16-le"),
        ("# an old note\n" * 6000 + PLAIN.replace("0: 3S", "0: 3 bích")).encode("cp1258"),
        f"#{'ệệệệệ  ' * 9000}\n{PLAIN.replace('0: 3S', '0: 3 bích')}".encode(),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace("\n", "  # a comment\n\n\t").encode(),
        PLAIN.replace(' "', " “").replace('"]', "”]").encode(),
        PLAIN.replace(' "', " “").replace('"]', "”]").encode("cp1258"),
        unicodedata.normalize("NFD", f"Ván bài Tết [bản nháp]\n1: của bà\n{PLAIN}").encode(),
        PLAIN.upper().encode(),
        PLAIN.replace(": ", " :").replace('"]', '" ]').rstrip().encode(),
    ],
    ids=lambda saved: saved[:12].hex(),
)
def test_files_as_editors_save_them(saved):
    assert resume(TIENLEN, decode(saved)).record().text() == PLAIN


@pytest.mark.parametrize(
    ("line", "changed", "blamed", "message"),
    [
        (1, "", 2, "starts with its Game tag"),
        (5, LINES[4].replace("Hand1", "Hands1"), 5, "the Hand1 tag is missing; 'Hands1' isn't Hand1"),
        (8, "4: 3S", 8, "no seat '4': .* numbered from 0"),
        (9, "1: pass\n" * 5000, 1, "longer than 5,000 lines"),
        (2, '[Rules "southern"]', 2, "unknown rule set 'southern'; choose from: standard"),
        (3, '[Leader "4"]', 3, "no seat '4'"),
        (3, "[Leader 0", 3, "neither a tag"),
        (3, '[Hand4 "3S"]', 3, "these rules seat 4"),
        (3, LINES[3], 4, "a second Hand0 tag; the first is on line 3"),
        (5, "", 1, "the Hand1 tag is missing"),
        (5, '[Hand1 "4S"]', 5, "Hand1 has 1 cards, not 13"),
        (5, LINES[3].replace("Hand0", "Hand1"), 5, "is in both Hand0 and Hand1"),
        (8, "0: 5S", 9, "4S does not beat 5S"),
        (9, "2: pass", 9, "it is seat 1's turn"),
        (9, "1: " + "4S " * 1000, 9, "longer than 2000"),
    ],
)
def test_a_bad_record_names_its_line_and_cause(line, changed, blamed, message):
    with pytest.raises(BadRecord, match=message) as bad:
        resume(TIENLEN, "\n".join([*LINES[: line - 1], changed, *LINES[line:]]))
    assert bad.value.line == blamed


@given(st.text(st.characters(min_codepoint=32, max_codepoint=255, categories=["L", "N", "P", "S"]) | st.just(" ")))
def test_unknown_tags_are_kept_whatever_they_say(note):
    record = Record({"Game": "tienlen", "Note": note}, [(0, "3S")])
    assert list(read_records(record.text())) == [record]


def test_text_in_a_tag_cannot_start_a_line():
    (record,) = read_records(Record({"Game": "tienlen", "Note": '"]\n0: 3S'}).text())
    assert record.moves == []


@given(st.integers(0, len(PLAIN)), st.integers(0, 9), st.binary(max_size=9))
def test_a_spoilt_record_is_read_or_refused(at, lost, junk):
    with suppress(BadRecord, Refusal):
        assert resume(TIENLEN, decode(PLAIN[:at].encode() + junk + PLAIN[at + lost :].encode())).seats == 4


def test_seats_numbered_from_one_are_refused_as_such():
    from_one = re.sub(r"(?<=Hand)\d|\d(?=:)", lambda seat: str(int(seat[0]) + 1), PLAIN)
    with pytest.raises(BadRecord, match="seats are numbered from 0"):
        resume(TIENLEN, from_one)


@pytest.mark.parametrize(
    ("tag", "typed", "warning"),
    [
        ("Rules", "Rule", "line 2: the tag 'Rule' isn't Rules, so the deal was scored as standard"),
        ("Rules", "Luật", "line 2: the tag 'Luật' isn't Rules, so the deal was scored as standard"),
        ("Leader", "Lead", "line 3: the tag 'Lead' isn't Leader, so the lowest card opens"),
        ("Rules", "Result", None),
        ("Leader", "Player", None),
    ],
)
def test_a_mistyped_tag_is_kept_with_a_warning(tag, typed, warning):
    (record,) = read_records(PLAIN.replace(tag, typed))
    for _ in range(2):
        replay(TIENLEN, record)
    assert (typed in record.tags, list(map(str, record.warnings))) == (True, [warning] if warning else [])


def moved_to_the_end(game, tag, typed, gap=""):
    """Return a record with one tag mistyped and put last, followed by a good record; and that tag's line."""
    chance = Random(1)
    deal = GAMES[game].game.shuffle("", 1, chance)
    while deal.due and len(deal.record().moves) < 6:
        deal.apply(deal.due[0], GAMES[game].bot("random")(deal.view(deal.due[0]), chance, 0))
    good = deal.record().text()
    (line,) = (line for line in good.splitlines(keepends=True) if line.startswith(f"[{tag} "))
    return good.replace(line, "") + gap + line.replace(tag, typed) + good, good.count("\n") + len(gap)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("game", "tag", "typed"),
    [
        *((game, *tags) for game in GAMES for tags in [("Game", "Gmae"), ("Hand0", "Hnad0"), ("Hand3", "Han3")]),
        ("tusac", "Dealer", "Dealr"),
        ("tusac", "Stock", "Nọc"),
        ("tienlen", "Leader", "Leadr"),
    ],
)
def test_a_mistyped_tag_after_the_hands_is_named_in_the_error(game, tag, typed, gap):
    text, line = moved_to_the_end(game, tag, typed, gap)
    with pytest.raises(BadRecord, match=f"'{typed}'") as bad:
        replay_record(GAMES, next(read_records(text)))
    assert bad.value.details["text"] == typed  # which the Vietnamese message names
    assert int(bad.value.details.get("tag_line", bad.value.line)) == line


def test_a_tag_that_is_like_none_is_named_when_one_is_missing():
    text, _ = moved_to_the_end("tusac", "Stock", "Pile")
    with pytest.raises(BadRecord, match=r"the Stock tag is missing; these tags aren't known: Pile$"):
        replay_record(GAMES, next(read_records(f'[Player0 "Lan"]\n{text}')))


@pytest.mark.parametrize("typed", ['[Gmae "tienlen"]', '[Trò_chơi "tienlen"]', 'Game "tienlen"]'])
def test_a_mistyped_game_tag_spoils_only_its_own_record(typed):
    first, second, third = read_records(PLAIN + "\n".join([typed, *LINES[1:], ""]) + PLAIN)
    assert (first.text(), third.text(), second.line) == (PLAIN, PLAIN, len(LINES) + 1)
    assert typed.strip("[").split()[0] in str(second)


@pytest.mark.parametrize(
    ("value", "void", "warned"), [("Có", True, 0), ("true", True, 0), ("no", False, 0), ("yse", False, 1)]
)
def test_the_void_tag_is_understood_or_warned_of(value, void, warned):
    (record,) = read_records(f'{PLAIN}[Void "{value}"]')
    assert (record.void, len(record.warnings)) == (void, warned)


@pytest.mark.parametrize(
    ("between", "first", "second"),
    [
        ('\n[Note "x"]\n', "", "Note"),
        ('\n[Note "x"]\n[Void "yes"]\n# the next\n', "Void", "Note"),
        ('[Note "x"]\n', "Note", ""),
        ('\n[Note "x"]\n\n', "Note", ""),
    ],
)
def test_tags_just_above_a_game_tag_are_that_records(between, first, second):
    records = list(read_records(PLAIN + between + PLAIN))
    assert ["".join(record.tags.keys() & {"Note", "Void"}) for record in records] == [first, second]
    assert [len(record.warnings) for record in records] == [0, bool(second)]


def test_so_are_tags_at_the_top_of_a_file():
    (record,) = read_records('[Event "Tết"]\n' + PLAIN)
    assert (record.tags["Event"], record.warnings[0].line, record.text()[:5]) == ("Tết", 1, "[Game")


@pytest.mark.parametrize("end", ["", "\ufeff", " ", '\n[Void "yes"]'])
def test_files_joined_without_a_line_break(end):
    records = list(read_records(PLAIN.rstrip() + end + PLAIN))
    assert [record.moves for record in records] == [[(0, "3S"), (1, "4S"), (2, "pass")]] * 2


@pytest.mark.parametrize(
    "line", ['# see:[Game "tusac"]', '3: pass #[Game "tusac"]', '#[Game "tusac"]', '[Player0 "x[Game \'a"]']
)
def test_a_game_tag_in_a_comment_or_a_name_starts_nothing(line):
    assert len(list(read_records(f'Examples of [Game "tienlen"]\n{PLAIN}{line}\n'))) == 1


def test_long_runs_of_marks_are_normalised_in_short_stretches(monkeypatch):
    """The time to normalise a run of combining marks grows with the square of its length."""
    lengths, real = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text))
    marks = "a" + "\u0301" * 20_000 + "\u0323" * 20_000
    assert (tidy(marks)[0], fold(marks)) == ("á", "a")
    assert max(lengths) < 200
    assert tidy(real("NFD", "Nguyễn " * 99)) == "Nguyễn " * 99


def test_rules_are_capped_before_they_are_parsed():
    with pytest.raises(Refusal, match="2,000 characters at most"):
        TIENLEN.rulebook.settings(" " * 40_000)


def test_a_record_is_given_before_the_rest_of_the_file_is_read():
    text = io.StringIO(PLAIN * 1000)
    next(read_records(text))
    assert text.tell() < 2 * len(PLAIN)


@pytest.mark.parametrize("note", ["赶拂啦粳", "Lê", "\x1b[32mgreen\x1b[0m"])
def test_valid_utf_8_is_never_taken_for_windows_1258(note):
    text = (Path(__file__).parents[1] / "data/samloc.txt").read_text("utf-8") + f"# {note}\n"
    opened = open_text(io.BytesIO(text.encode()))
    assert (opened.encoding, opened.read()) == ("utf_8", text)


def test_a_name_is_never_spoilt_in_silence():
    legacy = f'{PLAIN}[Player0 "Lê"]\n'.encode("cp1258")
    text = open_text(io.BytesIO(legacy))
    assert (text.encoding, next(read_records(text)).tags["Player0"]) == ("cp1258", "Lê")
    (record,) = read_records(open_text(io.BytesIO(f"# Tết{' ' * 70_000}\n".encode() + legacy)))
    assert [warning.code for warning in record.warnings] == ["bad_character"]


@pytest.mark.parametrize("saved", [(PLAIN + "# the end").encode("utf-16")[:-1], PLAIN.encode() + b"# \x81\xea"])
def test_a_file_in_no_known_encoding_is_refused_with_the_cure(saved):
    with pytest.raises(Refusal, match="save it as UTF-8"):
        decode(saved)


def test_a_large_file_is_opened_without_being_held_in_memory(tmp_path):
    (path := tmp_path / "large").write_text(PLAIN * 40_000 + "# Tết\n", "utf-8")
    decode(b"imports the library")
    with path.open("rb") as file:
        tracemalloc.start()
        text = open_text(file)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert (text.read()[-6:], peak < path.stat().st_size / 5) == ("# Tết\n", True)
