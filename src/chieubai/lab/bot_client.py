"""This client seats a program at a private table, through the WebSocket protocol."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import ClientConnection, connect

from chieubai.core.deal import Json
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.lab.players import match_player
from chieubai.plugin import GamePlugins

PATIENCE_S = 60
"""How long to wait for a server that has gone away to come back."""
_TEMPORARY_REFUSALS = {
    "stale",
    "not_saved",
    "unreachable",
    "too_fast",
    "fault",
    "not_your_turn",
    "deal_over",
    "not_seated",
}
_RETRY_S = 1


@dataclass
class BotClient:
    """Joins a table by its code, and plays each of its turns with one player."""

    plugins: GamePlugins
    player: str
    """The player's name, as the arena takes it."""
    site: str
    code: str
    name: str
    key: str
    report: Callable[[Json], None]
    """Is called with the first `company` message of each game, and the last `state` of each of the bot's deals."""

    def __post_init__(self) -> None:
        self._state: Json = {}
        self._reported, self._game = 0, ""
        self._give_up_at = 0.0

    def run(self) -> None:
        """Plays, and reconnects, until the bot is removed or interrupted. It leaves the table as it goes."""
        address, cookie = f"ws{self.site.removeprefix('http')}/ws/table", {"Cookie": f"chieubai={self.key}"}
        while True:
            try:
                with connect(address, additional_headers=cookie, compression=None) as socket:
                    self._play_on(socket)
            except (OSError, ConnectionClosed, InvalidHandshake) as error:
                if time.monotonic() > self._give_up_at:
                    raise Refusal(RefusalCode.UNREACHABLE, f"can't reach {self.site}: {error}") from None
            time.sleep(_RETRY_S)

    def _play_on(self, socket: ClientConnection) -> None:
        you = 0
        socket.send(json.dumps({"type": "join", "code": self.code, "name": self.name, "bot": True}))
        try:
            for reply in map(json.loads, socket):
                self._give_up_at, you = time.monotonic() + PATIENCE_S, reply.get("you", you)
                if message := self._answer(reply):
                    socket.send(json.dumps(message))
        finally:
            self._give_up_at = self._give_up_at and time.monotonic() + PATIENCE_S
            with suppress(ConnectionClosed):
                socket.send(json.dumps({"type": "remove", "person": you}))

    def _answer(self, reply: Json) -> Json | None:
        """Returns the message to send in answer to one of the server's, if any."""
        match reply:
            case {"type": "refused", "code": code} if code not in _TEMPORARY_REFUSALS:
                raise Refusal(code, reply["message"])
            case {
                "type": "refused",
                "code": RefusalCode.NOT_SAVED | RefusalCode.UNREACHABLE | RefusalCode.TOO_FAST | RefusalCode.FAULT,
            }:
                time.sleep(_RETRY_S)
                return self._move()
            case {"type": "company", "you": you, "agreed": agreed}:
                if reply["game"] != self._game:
                    self._game = reply["game"]
                    self.report(reply)
                if agreed and you in reply["dealers"] and you not in agreed:  # it never holds people up
                    return {"type": "new_deal", "deal": self._state.get("deal", 0)}
                if any(person["id"] == you and person["away"] == "timed_out" for person in reply["people"]):
                    return {"type": "back"}
            case {"type": "state"}:
                self._state = reply
                if reply["over"] and reply["seat"] >= 0 and reply["deal"] != self._reported:
                    self._reported = reply["deal"]
                    self.report(reply)
                return self._move()
        return None

    def _move(self) -> Json | None:
        if not (request := self._state.get("request")):
            return None
        plugin = self.plugins[request["game"]]
        move = match_player(plugin, self.player, hash(plugin.game.name))(plugin.game.read_request(request), Random())
        return {"type": "move", "deal": self._state["deal"], "turn": self._state["turn"], "move": move}
