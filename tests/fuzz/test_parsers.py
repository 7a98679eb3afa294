"""Runs each fuzz target on slightly damaged input, without atheris."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS, seeds


@pytest.mark.parametrize("name", TARGETS)
@given(st.data())
def test_spoilt_input_is_refused_and_nothing_worse(name, data):
    seed = data.draw(st.sampled_from(seeds(name))).encode()
    start = data.draw(st.integers(0, len(seed)))
    TARGETS[name](seed[:start] + data.draw(st.binary(max_size=3)) + seed[start + data.draw(st.integers(0, 4)) :])
