"""Writes the client's types for every message and answer from the server's own, so that tsc holds the two together."""

from collections.abc import Sequence
from enum import Enum
from json import dumps
from pathlib import Path
from random import Random
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from chieubai.climbing.scene_parts import ClimbingScene
from chieubai.core.deal import Json, Scene
from chieubai.core.events import Event
from chieubai.core.score_sheet_form import SheetForm
from chieubai.plugin import GamePlugin
from chieubai.registry import GAMES
from chieubai.server.addresses import ShareLink
from chieubai.service.client_document import WEB, ClientConfig
from chieubai.service.game_info import OfferedRules
from chieubai.service.importing import ImportReport
from chieubai.service.requests import EmptyRequest
from chieubai.service.service import Service
from chieubai.table.messages import Message
from chieubai.table.replies import Reply

_NOTICE = "// Written by scripts/client_types.py from the server's types. Change those, and run it.\n"
_OPEN_TYPES = """/** Each game has its own events and scenes. */
// biome-ignore lint/suspicious/noExplicitAny: shared code can't know their fields
export type Anything = any;
export type GameEvent = { event: string; seat: number; cards: string } & Record<string, Anything>;
"""
_PLAIN = {int: "number", float: "number", str: "string", bool: "boolean", NoneType: "null", Any: "Anything"}
_PLAIN |= {Event: "GameEvent", EmptyRequest: "Record<string, never>"}
_ENDPOINTS = Service(GAMES, store=None, workers=None).endpoints
_REQUEST_TYPES = [endpoint.request_type for endpoint in _ENDPOINTS.values()]
_ANSWERS = 'export type Answers = { [Name in keyof Requests]: Requests[Name]["answer"] };\n'


def _name(kind: Any, found: list[type]) -> str:
    """Returns the TypeScript for a Python type, and adds each struct that it meets to `found`."""
    origin, args = get_origin(kind), [arg for arg in get_args(kind) if arg is not msgspec.UnsetType]
    if kind in _PLAIN:
        return _PLAIN[kind]
    if origin is Literal:
        return " | ".join(map(dumps, args))
    if origin in (Union, UnionType):
        return " | ".join(_name(arg, found) for arg in args)
    if origin in (list, Sequence):
        return f"({item})[]" if " | " in (item := _name(args[0], found)) and item[0] != "[" else f"{item}[]"
    if origin is tuple:
        return f"[{', '.join(_name(arg, found) for arg in args)}]"
    if kind in (Json, Scene):
        return "Anything"
    if origin is dict:
        return f"Record<string, {_name(args[1], found)}>"
    if issubclass(kind, Enum):
        return "string"
    found += [] if kind in found else [kind]
    assert sum(it.__name__ == kind.__name__ for it in found) == 1, f"TypeScript would merge each {kind.__name__}"
    return kind.__name__


def _declare(kind: Any, found: list[type]) -> str:
    """Returns the TypeScript declaration of a struct or a typed dict."""
    hints, config = get_type_hints(kind), getattr(kind, "__struct_config__", None)
    if config and config.array_like:
        return f"export type {kind.__name__} = [{', '.join(f'{n}: {_name(t, found)}' for n, t in hints.items())}];\n"
    optional = {name for name, hint in hints.items() if msgspec.UnsetType in get_args(hint)}
    optional |= getattr(kind, "__optional_keys__", set())
    if kind in _REQUEST_TYPES or kind in get_args(Message):  # the page may leave out what has a default
        optional = {field.name for field in msgspec.structs.fields(kind) if not field.required}
    fields = {"type": dumps(config.tag)} if config and config.tag else {}
    fields |= {name + "?" * (name in optional): _name(hint, found) for name, hint in hints.items()}
    return _interface(kind.__name__, fields)


def _interface(name: str, fields: dict[str, str]) -> str:
    return "".join([f"export interface {name} {{\n", *(f"  {key}: {it};\n" for key, it in fields.items()), "}\n"])


def _scene_type(plugin: GamePlugin) -> Any:
    return get_type_hints(type(plugin.game.shuffle("", 0, Random(0)).view(0)).scene)["return"]


def _scene(scene_type: type) -> str:
    """Returns the text of a `scene.d.ts`."""
    found = [scene_type]
    return "\n".join([_NOTICE, *(_declare(kind, found) for kind in found)])


def _protocol() -> str:
    """Returns the text of `protocol.d.ts`. Its `Requests` maps each path under `/api/` to a request and an answer."""
    found: list[type] = [ClientConfig, OfferedRules, ShareLink, ImportReport, SheetForm]
    requests = {
        dumps(path): f"{{ request: {_name(it.request_type, found)}; answer: {_name(it.answer_type, found)} }}"
        for path, it in _ENDPOINTS.items()
    }
    parts = [_NOTICE, _OPEN_TYPES, _interface("Requests", requests), _ANSWERS]
    parts += [f"export type {name} = {_name(it, found)};\n" for name, it in (("Message", Message), ("Reply", Reply))]
    return "\n".join([*parts, *(_declare(kind, found) for kind in found)])


def files() -> dict[Path, str]:
    """Returns the text that each generated file should have, by its path."""
    shared = {WEB / "shared/protocol.d.ts": _protocol(), WEB / "climbing/scene.d.ts": _scene(ClimbingScene)}
    return shared | {plugin.web / "scene.d.ts": _scene(_scene_type(plugin)) for plugin in GAMES.values()}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
