import codecs
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chieubai.game.record import BadRecord, Record, read_records
from chieubai.game.replay import resume
from chieubai.game.text import decode
from chieubai.tienlen.game import TIENLEN
from tests.tienlen.deals import dealt

PLAIN = dealt("3S 5S", "4S", moves="3S, 4S, pass").record().text()
LINES = PLAIN.splitlines()


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + PLAIN.encode(),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-16-le"),
        PLAIN.encode("utf-16-be"),
        PLAIN.replace("\n", "\r\n").encode(),
        PLAIN.replace("\n", "\r").encode(),
        PLAIN.replace("\n", "  # a comment\n\n\t").encode(),
        PLAIN.replace(' "', " “").replace('"]', "”]").encode(),
        PLAIN.replace(' "', " “").replace('"]', "”]").encode("cp1258"),
        unicodedata.normalize("NFD", f"Ván bài Tết [bản nháp]\n1: của bà\n{PLAIN}").encode(),
        PLAIN.upper().encode(),
        PLAIN.replace(": ", " :").replace('"]', '" ]').rstrip().encode(),
    ],
)
def test_files_as_editors_save_them(saved):
    assert resume(TIENLEN, decode(saved)).record().text() == PLAIN


@pytest.mark.parametrize(
    ("line", "changed", "blamed", "message"),
    [
        (1, "", 2, "starts with its Game tag"),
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
    with suppress(BadRecord):
        assert resume(TIENLEN, decode(PLAIN[:at].encode() + junk + PLAIN[at + lost :].encode())).seats == 4
