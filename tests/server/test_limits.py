"""Tests that the limits have the rates and bursts that docs/limits.md lists."""

import time
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.server.limits import (
    MAX_CONNECTIONS,
    MAX_CONNECTIONS_PER_ADDRESS,
    MAX_TRACKED_ADDRESSES,
    RateLimits,
    address_block,
)
from chieubai.table.messages import read_message

ADDRESS = "192.0.2.1"
PHRASE = read_message('{"type": "say", "phrase": "hello"}')


@pytest.fixture
def wait(monkeypatch):
    """Stops the monotonic clock, and returns the function that moves it on."""
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return lambda seconds: now.insert(0, now[0] + seconds)


def connect_once(limits, address):
    with limits.connection(address):
        pass


def guess_wrong(limits, address):
    if not limits.may_guess(address, wrong=True):
        raise Refusal(RefusalCode.TOO_MANY_GUESSES, "too many wrong codes")


def say_a_phrase(limits, connection_id):
    limits.count_shared_table_message(connection_id, PHRASE)


def allowed_in_a_row(request, limits, key, wait):
    """Returns how many requests pass before the first refusal. They come a microsecond apart."""
    with suppress(Refusal):
        for allowed in count():  # noqa: B007
            wait(1e-6)
            request(limits, key)
    return allowed


@pytest.mark.parametrize(
    ("request_once", "burst", "every_s"),
    [
        (connect_once, 1000, 0.2),
        (RateLimits.count_api_request, 300, 0.05),
        (RateLimits.count_new_table, 60, 60),
        (RateLimits.count_play_now, 300, 2),
        (RateLimits.count_erasure, 20, 300),
        (guess_wrong, 60, 20),
        (say_a_phrase, 5, 2),
    ],
)
def test_a_limit_allows_its_burst_and_then_its_rate(wait, request_once, burst, every_s):
    limits = RateLimits()
    assert allowed_in_a_row(request_once, limits, ADDRESS, wait) == burst
    assert allowed_in_a_row(request_once, limits, "192.0.2.2", wait) == burst
    wait(3.5 * every_s)
    assert allowed_in_a_row(request_once, limits, ADDRESS, wait) == 3
    wait(2 * burst * every_s)
    assert allowed_in_a_row(request_once, limits, ADDRESS, wait) == burst


def test_refused_messages_count_until_the_connection_is_flooding(wait):
    limits, refused = RateLimits(), 1
    assert allowed_in_a_row(RateLimits.count_message, limits, "1", wait) == 100
    while not limits.is_flooding("1"):
        assert allowed_in_a_row(RateLimits.count_message, limits, "1", wait) == 0
        refused += 1
    assert (refused, limits.is_flooding("2")) == (100, False)
    wait(6)
    assert allowed_in_a_row(RateLimits.count_message, limits, "1", wait) == 20


def test_a_right_code_costs_no_guess_but_is_refused_once_they_are_used_up(wait):
    limits = RateLimits()
    assert all(limits.may_guess(ADDRESS, wrong=False) for _ in range(100))
    assert allowed_in_a_row(guess_wrong, limits, ADDRESS, wait) == 60
    assert not limits.may_guess(ADDRESS, wrong=False)


def test_only_the_latest_addresses_are_remembered(wait):
    limits = RateLimits()
    allowed_in_a_row(RateLimits.count_new_table, limits, ADDRESS, wait)
    for number in range(MAX_TRACKED_ADDRESSES):
        limits.count_new_table(f"address {number}")
    assert allowed_in_a_row(RateLimits.count_new_table, limits, ADDRESS, wait) == 60


def test_open_connections_are_limited_by_address_and_in_all():
    limits = RateLimits()
    with ExitStack() as connections:
        for _ in range(MAX_CONNECTIONS_PER_ADDRESS):
            connections.enter_context(limits.connection(ADDRESS))
        with pytest.raises(Refusal, match="too many connections"):
            connect_once(limits, ADDRESS)
        while limits.connections < MAX_CONNECTIONS:
            connections.enter_context(limits.connection("127.0.0.1"))
        with pytest.raises(Refusal, match="at most"):
            connect_once(limits, "192.0.2.9")


def test_a_block_of_ipv6_addresses_counts_as_one():
    assert address_block("2001:db8::1") == address_block("2001:db8::2") != address_block("2001:db8:1::1")
    assert address_block(f"::ffff:{ADDRESS}") == ADDRESS
