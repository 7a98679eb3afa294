"""The relay's handshake, sealed channel and stream of replies, run in a browser with no broker."""

import json
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest

from chieubai.bench.browser import FileServer
from chieubai.registry import GAMES
from tests.table.harness import TableHarness

SAMPLE = Path(__file__).parents[1] / "data/relay-1.json"
SET_UP = """async () => {
    const names = "bytes handshake sealed-channel reply-stream reply-sender payloads invitation-link known-tables";
    for (const name of names.split(" ")) Object.assign(window, await import(`/cards/web/relay/${name}.js`));
    window.VERSION = "a".repeat(12);
    window.newTable = async (stored) => {
        const keys = await HostKeys.read(stored ?? (await newTableKeys()));
        return { keys, secret: await keys.secretOf("123456789"), fingerprint: keys.fingerprint };
    };
    window.connect = async (table) => {
        const { hello, accept } = await beginHandshake(table, VERSION);
        const { welcome, agreement } = await table.keys.welcome(Hello.read(hello), table.secret, VERSION);
        return { host: agreement, guest: await accept(welcome) };
    };
    window.side = (role, agreement) => {
        const [sent, got] = [[], []];
        const channel = new SealedChannel(role, agreement, (it) => sent.push(it), (it) => got.push(toText(it)));
        const send = async (text) => {
            const before = sent.length;
            channel.send(concat(text));
            while (sent.length === before) await new Promise((resolve) => setTimeout(resolve));
            return sent.at(-1);
        };
        return { send, got, receive: (packet) => channel.receive(packet, "broker") };
    };
    window.flipped = (bytes, at) => bytes.map((byte, index) => byte ^ (index === at));
}"""


@pytest.fixture(scope="module")
def run(browser, site):
    """Returns a function that runs the body of an async JavaScript function, which is given `given`."""
    with closing(FileServer(site.parent)) as server, closing(browser.new_page()) as page:
        page.goto(f"{server.url}/cards/python/licences.txt")
        page.evaluate(SET_UP)
        yield lambda body, given=None: page.evaluate(f"async (given) => {{ {body} }}", given)


def test_only_the_invited_hosts_own_answer_is_accepted(run):
    assert run("""
        const [table, impostor] = [await newTable(), await newTable()];
        const [{ hello, accept }, other] = [await beginHandshake(table, VERSION), await beginHandshake(table, VERSION)];
        const answer = async (keys, to) => (await keys.welcome(Hello.read(to), table.secret, VERSION)).welcome;
        const [genuine, forged] = [await answer(table.keys, hello), await answer(impostor.keys, hello)];
        const withRealIdentity = concat(forged.slice(0, 86), genuine.slice(86, 151), forged.slice(151));
        const bad = [forged, withRealIdentity, await answer(table.keys, other.hello), genuine.slice(1)];
        bad.push(...[...genuine.keys()].map((at) => flipped(genuine, at)));
        const accepted = await Promise.all(bad.map((it) => accept(it).catch(() => null)));
        return [accepted.filter(Boolean).length, Boolean(await accept(genuine))];
    """) == [0, True]


def test_a_hello_needs_the_invitations_secret_and_cannot_be_altered(run):
    assert run("""
        const table = await newTable();
        const { hello } = await beginHandshake(table, VERSION);
        const altered = [...hello.keys()].map((at) => Hello.read(flipped(hello, at)).isTaggedWith(table.secret));
        const tagged = (secret) => Hello.read(hello).isTaggedWith(secret);
        const renewed = await table.keys.secretOf("987654321");
        return [await tagged(table.secret), await tagged(renewed), (await Promise.all(altered)).some(Boolean)];
    """) == [True, False, False]


def test_a_packet_is_bound_to_its_guest_direction_and_counter(run):
    assert run("""
        const table = await newTable();
        const [one, two] = [await connect(table), await connect(table)];
        const [host, lan, minh] = [side("host", one.host), side("guest", one.guest), side("guest", two.guest)];
        const [cards, move, forged] = [await host.send("cards"), await lan.send("move"), await minh.send("forged")];
        const relabelled = (packet, like) => concat(like.slice(0, 9), packet.slice(9));
        for (const packet of [cards, relabelled(cards, concat([4], two.guest.connection))]) await minh.receive(packet);
        for (const it of [forged, relabelled(forged, move), cards, relabelled(cards, move)]) await host.receive(it);
        for (const at of move.keys()) await host.receive(flipped(move, at));
        const before = [...host.got];
        await Promise.all([move, move, move].map(host.receive));
        await lan.receive(cards);
        return [minh.got, before, host.got, lan.got];
    """) == [[], [], ["move"], ["cards"]]


def test_payloads_arrive_once_and_in_order_however_packets_do(run):
    Random(0).shuffle(order := [*range(60)] * 3)
    assert run(
        """
        const { host, guest } = await connect(await newTable());
        const [sender, receiver, packets] = [side("host", host), side("guest", guest), []];
        for (let number = 0; number < 60; number++) packets.push(await sender.send(String(number)));
        await Promise.all(given.map((at) => receiver.receive(packets[at])));
        return receiver.got;
        """,
        order,
    ) == [str(number) for number in range(60)]


def steps_of_a_deal(seed):
    """Plays a Tứ Sắc deal with hints, and returns each page's replies, grouped by the table's steps."""
    chance = Random(seed)
    harness, *pages = TableHarness.shared(GAMES["tusac"].game.shuffle("", 0, chance), *"abcd", relay_keys="keys")
    steps = [[[*page.heard]] for page in pages]
    while not pages[0].state["over"]:
        for page in pages:
            page.heard.clear()
        if due := [page for page in pages if page.due and chance.random() < 0.8]:
            due[0].send("hint")
            due[0].move(due[0].latest["hints"]["moves"][0])
        else:
            harness.step()
        for so_far, page in zip(steps, pages, strict=True):
            so_far += [[*page.heard]] if page.heard else []
    return steps


@pytest.mark.parametrize("seed", range(8))
def test_every_guest_is_sent_the_same_sizes_around_an_offer_and_reads_the_tables_states(run, seed):
    program = """
        const [sent, reader, states] = [[], new ReplyReader(), []];
        const sender = new ReplySender((payload) => sent.push(payload), reportError);
        for (const step of JSON.parse(given)) sender.add(step);
        await sender.finish(GOODBYE);
        for (const payload of sent.slice(0, -1)) states.push(...(await reader.read(readHostPayload(payload).bytes)));
        const sizes = sent.slice(0, -1).map((it) => [readHostPayload(it).kind, it.length]);
        return [sizes, JSON.stringify(states.filter(({ type }) => type === "state"))];
    """
    seen = []
    for steps in steps_of_a_deal(seed):
        sizes, states = run(program, msgspec.json.encode(steps).decode())
        assert json.loads(states) == [reply for step in steps for reply in step if reply["type"] == "state"]
        seen.append([size for kind, size in sizes if kind == "offer step"])
        public = list({state["turn"]: state for state in reversed(json.loads(states))}.values())[::-1]
        for before, state, (_, size) in zip(public, public[1:], sizes[1:], strict=False):
            if before["sealed"] and not (state.get("due") or state["over"]):
                assert size == 453, "the step that closed an offer was longer for one guest"
    assert (len(seen[0]) > 0, seen) == (True, [[453] * len(seen[0])] * 4)


def test_a_hosts_replies_cannot_swell_without_end_or_reach_a_prototype(run):
    assert run("""
        const batch = async (text) => {
            const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
            const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
            return new ReplyReader().read(concat(uint32(bytes.length), bytes)).then(() => "read", (it) => it.name);
        };
        const polluting = '[["state", {"type": "state", "__proto__": {"bad": 1}}, {"__proto__": [{"bad": 1}]}]]';
        const long = ["chat", { type: "chat", text: "a".repeat(1e5) }];
        const repeated = JSON.stringify([long, ...Array(99).fill(["chat", {}])]);
        const answers = await Promise.all([`[${" ".repeat(5e6)}]`, repeated, '[["other", {}]]', polluting].map(batch));
        return [...answers, "bad" in {}];
    """) == ["RangeError", "RangeError", "TypeError", "read", False]


def test_a_stored_table_link_and_seat_still_open(run):
    assert run(
        """
        const [table, invitation] = [await newTable(given.keys), readInvitation(given.link.split("#")[1])];
        for (const [name, value] of Object.entries(given.localStorage)) localStorage[name] = value;
        const { guest } = await connect({ ...invitation, keys: table.keys });
        const sameSecret = toBase64(invitation.secret) === toBase64(table.secret);
        const listed = guestTables().map(({ title }) => title);
        return [Boolean(guest), sameSecret, invitation.host, listed, new GuestSeat(table.fingerprint).greeting()];
        """,
        sample := json.loads(SAMPLE.read_text("utf-8")),
    ) == [True, True, "Bà ngoại", ["Nhà bà ngoại"], sample["greeting"]]
