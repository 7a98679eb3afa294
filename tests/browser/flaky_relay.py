"""A proxy in front of a real Mosquitto. It records what passes, and can drop, repeat and reorder it."""

import asyncio
import threading
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from chieubai.bench.live_broker import LiveBroker

CONNECT, PUBLISH = 1, 3
REORDER_S = 0.4


class Published(NamedTuple):
    """One message, as anyone who listened to the broker would see it."""

    at: float
    topic: str
    payload: bytes
    flags: int
    """MQTT's flags for a repeat, for the quality of service, and for asking the broker to retain it."""

    @property
    def kind(self):
        if len(self.payload) == 1:
            return "probe"
        return {1: "hello", 2: "welcome", 3: "to host", 4: "to guest"}.get(self.payload[0])

    @property
    def connection(self):
        return self.payload[1:9]


def split_packets(buffer):
    """Takes each whole MQTT packet from the front of a bytearray, and yields it with its body."""
    while len(buffer) > 1:
        length, at = 0, 1
        while True:
            if at == len(buffer):
                return
            length |= (buffer[at] & 127) << 7 * (at - 1)
            at += 1
            if buffer[at - 1] < 128:
                break
        if len(buffer) < at + length:
            return
        packet = bytes(buffer[: at + length])
        del buffer[: at + length]
        yield packet, packet[at:]


def publish_packet(topic, payload):
    body = len(topic).to_bytes(2) + topic.encode() + b"\0" + payload
    length, rest = bytearray(), len(body)
    while rest > 127:
        length.append(rest & 127 | 128)
        rest >>= 7
    return bytes([PUBLISH << 4, *length, rest]) + body


class FlakyRelay:
    """Pages connect to its `url`. Each word in `faults` spoils one message in turn, the host's probes aside."""

    def __init__(self):
        self.broker = LiveBroker()
        self.published, self.connects, self.faults = [], [], deque()
        self.jammed = False
        self._upstreams, self._tasks = [], set()
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._server = self._run(self._listen())
        self.url = f"ws://127.0.0.1:{self._server.sockets[0].getsockname()[1]}/mqtt"

    def reset(self):
        self.broker.start()
        self.jammed = False
        for record in (self.published, self.connects, self.faults):
            record.clear()

    def inject(self, messages):
        """Publishes each (topic, payload) on the broker, as a stranger could."""
        packets = b"".join(publish_packet(*message) for message in messages)
        self._run(self._upstreams[-1].send(packets))

    def close(self):
        self._loop.call_soon_threadsafe(self._server.close)
        self._run(self._server.wait_closed())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self.broker.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _listen(self):
        options = {"subprotocols": ["mqtt"], "compression": None, "ping_interval": None, "close_timeout": 1}
        return await serve(self._carry, "127.0.0.1", 0, **options)

    async def _carry(self, page):
        with suppress(OSError, WebSocketException):
            options = {"subprotocols": ["mqtt"], "compression": None, "ping_interval": None, "proxy": None}
            async with connect(self.broker.url, **options) as broker:
                self._upstreams.append(broker)
                ways = [asyncio.create_task(it) for it in (self._up(page, broker), self._down(broker, page))]
                await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
                self._upstreams.remove(broker)
                for way in ways:
                    way.cancel()

    async def _down(self, broker, page):
        with suppress(WebSocketException):
            async for data in broker:
                await page.send(data)

    async def _up(self, page, broker):
        buffer = bytearray()
        with suppress(WebSocketException):
            async for data in page:
                buffer += data
                for packet, body in split_packets(buffer):
                    await self._pass_on(packet, body, broker)

    async def _pass_on(self, packet, body, broker):
        fault = None
        if packet[0] >> 4 == CONNECT:
            self.connects.append(body)
        if packet[0] >> 4 == PUBLISH:
            end = 2 + int.from_bytes(body[:2])
            self.published.append(Published(time.monotonic(), body[2:end].decode(), body[end + 1 :], packet[0] & 15))
            fault = self.faults.popleft() if self.faults and len(body) > end + 2 else None
            fault = "drop" if self.jammed else fault
        if fault in ("reorder", "repeat"):
            self._tasks.add(task := asyncio.create_task(self._send_late(packet, broker)))
            task.add_done_callback(self._tasks.discard)
        if fault not in ("reorder", "drop"):
            await broker.send(packet)

    async def _send_late(self, packet, broker):
        await asyncio.sleep(REORDER_S)
        with suppress(WebSocketException):
            await broker.send(packet)
