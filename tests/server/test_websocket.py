"""Tests a table's WebSocket: bad messages, floods, second tabs, and that no hidden card is sent."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from websockets.exceptions import ConnectionClosed

from chieubai.server.limits import MESSAGE_BURST
from chieubai.table.messages import MAX_FRAME_BYTES
from tests.hosting import Page
from tests.tienlen.conformance import twin
from tests.tienlen.deals import about_to_go_out, cut_coming, dealt, hand

CUT = "3S 3C 4S 4C 5S 5C"


def move(**fields):
    return json.dumps({"type": "move", "deal": 1, "turn": 1, "move": CUT} | fields)


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ("", "bad_message"),
        ("{", "bad_message"),
        (b"\xff\x00", "bad_message"),
        ("[" * 2000, "bad_message"),
        ('{"type": "deal_me_aces"}', "bad_message"),
        ('{"type": "move", "deal": 1, "turn": 1, "move": "\\ud800"}', "bad_message"),
        ('{"type": "settings", "level": "godlike"}', "bad_message"),
        ('{"type": "settings", "level": "hard", "rules": "mine"}', "bad_rules"),
        ('{"type": "skip", "deal": 1}', "still_playing"),
        ('{"type": "new_deal", "deal": 0}', "stale"),
        ('{"type": "settings", "clock": 15}', "not_shared"),
        ('{"type": "say", "phrase": "hello"}', "not_shared"),
        (move(turn="1"), "bad_message"),
        (move(move="x" * 9000), "too_large"),
        (move(turn=0), "stale"),
        (move(deal=10**30), "stale"),
        (move(move="2S", seat=1), "not_held"),
        (move(move="AS"), "too_low"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_message_gets_a_coded_refusal_and_changes_nothing(host, sent, code):
    key = host.player(cut_coming())
    with host.page(key) as page:
        page.socket.send(sent)
        assert page.next()["code"] == code
        with host.page(key) as second:
            assert second.state == page.first


def test_out_of_turn_is_refused_and_a_repeat_gets_a_fresh_view(host):
    with host.page(host.player(cut_coming(), pace="slow")) as page:
        assert page.ask("move", move=CUT)["purses"][0] == 1020
        assert page.ask("move", move="AS")["code"] == "not_your_turn"
        page.socket.send(move())
        assert (page.next()["code"], page.next()["purses"][0]) == ("stale", 1020)


def test_a_flood_is_refused_and_then_cut_off(host):
    answers = []
    with host.page(host.player(cut_coming())) as page, suppress(ConnectionClosed):
        with suppress(ConnectionClosed):
            for _ in range(MESSAGE_BURST * 3):
                page.socket.send('{"type": "ping"}')
        while True:
            answers.append(page.next())
    assert answers[:MESSAGE_BURST] == [{"type": "pong"}] * MESSAGE_BURST
    assert answers[-1]["code"] == "too_fast"


def test_a_huge_frame_closes_the_connection(host):
    with host.page(host.player(cut_coming())) as page:
        page.socket.send("x" * (MAX_FRAME_BYTES + 1))
        with pytest.raises(ConnectionClosed):
            page.next()


def test_no_cookie_no_seat(host):
    with Page(host.sit("tienlen", "chieubai=short")) as page:
        assert page.first["code"] == "no_cookie"


def test_a_second_tab_follows_and_another_player_does_not(host):
    key = host.player(cut_coming(), pace="slow")
    with host.page(key) as one, host.page(key) as two, host.page(host.player(cut_coming())) as stranger:
        assert one.ask("move", move=CUT) == two.next()
        assert stranger.ask("ping") == {"type": "pong"}


def test_the_bytes_sent_do_not_depend_on_hidden_cards(host):
    deal = dealt("3S 9H")
    heard = []
    for version in (deal, twin(deal, 0, Random(1))):
        with host.page(host.player(version, pace="slow")) as page:
            page.ask("move", move="3S")
            heard.append(page.received)
    assert heard[0] == heard[1]


def test_no_hidden_card_is_named_until_the_deal_ends(host):
    deal = about_to_go_out()
    hidden = {card for seat in (1, 2, 3) for card in hand(deal, seat).split()}
    with host.page(host.player(deal)) as page:
        page.ask("move", move="2H")
        while page.state["turn"] < deal.turn + 8:
            hidden -= {card for event in page.next()["events"] for card in event.get("cards", "").split()}
            assert not hidden & set(re.findall(r"\b[2-9TJQKA][SCDH]\b", page.received[-1]))
        page.ask("skip")
        ended = next(event for event in page.until(lambda state: state["over"])["events"] if event["event"] == "ended")
    assert set() < set(" ".join(ended["hands"]).split()) <= hidden


def test_using_up_the_phrases_leaves_blocks_scores_and_invitations(host):
    code, keys = host.shared_table(dealt(), ["Lan", "Minh"])
    with host.guest(code, keys[0]) as lan, host.guest(code, keys[1]) as minh:
        lan.next_of("state")
        for _ in range(20):
            lan.socket.send('{"type": "say", "phrase": "hello"}')
        lan.socket.send('{"type": "ping"}')
        lan.next_of("pong")
        assert any('"too_fast"' in text for text in lan.received)
        for kind, answer in (("scores", "scores"), ("invite", "invitation")):
            lan.socket.send(json.dumps({"type": kind}))
            assert lan.next_of(answer, "refused")["type"] == answer
        lan.socket.send(json.dumps({"type": "block", "person": minh.first["you"]}))
        while not (reply := lan.next_of("company", "refused")).get("blocked"):
            assert reply["type"] == "company"
