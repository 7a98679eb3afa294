"""Each fact at a table has one owner, as the package's docstring lists them. These tests read the source to check."""

import ast
from pathlib import Path

import pytest

import chieubai.table

MODULES = {path.stem: ast.parse(path.read_text("utf-8")) for path in Path(chieubai.table.__file__).parent.glob("*.py")}


def attributes(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]


def test_no_part_assigns_to_an_attribute_of_another():
    """Besides its own, a module sets only those of plain data that it holds: people, pages and a record's tags."""
    assigned = {
        (name, ast.unparse(node.value))
        for name, tree in MODULES.items()
        for node in attributes(tree)
        if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) != "self"
    }
    assert {name for name, _ in assigned} == {"room", "open_pages", "current_deal"}
    assert not any(owner.startswith("self._") and "[" not in owner for _, owner in assigned)


@pytest.mark.parametrize(
    "methods",
    [
        ["set_room"],
        ["set_settings", "set_match_length"],
        ["start_deal"],
        ["advance", "finish_deal"],
        ["note_present", "note_listing", "note_aid", "commit", "roll_back"],
    ],
    ids=" ".join,
)
def test_each_saved_fact_is_staged_by_one_module(methods):
    callers = {
        name: {node.attr for node in attributes(tree)}.intersection(methods)
        for name, tree in MODULES.items()
        if name != "state"
    }
    assert [called for called in callers.values() if called] == [set(methods)]
