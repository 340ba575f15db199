"""What each feature takes, through `tablehost serve` and the other commands. Times are wall-clock medians."""

import json
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path

import click
from gevent.pool import Pool

from tablehost import load_registry
from tablehost.ledger.sqlite import SQLiteLedger
from tablehost.live.rooms import Rooms, answered
from tablehost.web.access import key_of
from tests.bench.record import figure, record, record_option
from tests.support.phones import PHONE, chromium
from tests.support.serving import TABLEHOST, Client, ProcessServer

SMALL, LARGE, STORED_ROOMS, VOTERS = 1_000, 100_000, 10_000, 200
SIX = ("Ann", "Bo", "Cy", "Dee", "Eli", "Flo")
SEATS = [f"s{n + 1}" for n in range(len(SIX))]
TOKEN = "the-founders-token"
# Knobs, what each seat does, and the move that ends a card which does not end by itself.
INSTRUMENTS = {
    "board": ({"counters": ["Red", "Blue"]}, {"action": "step", "counter": "Red", "by": 1}, "away"),
    "clock": ({"seconds": 60}, None, "away"),
    "deal": ({"deck": list("ABCDEF")}, None, "reveal"),
    "deposit": ({"question": "Why?"}, {"action": "deposit", "text": "Because."}, None),
    "pad": ({"text": "Notes"}, None, "away"),
    "roll": ({"dice": "2d6", "who": SEATS}, {"action": "roll"}, None),
    "spinner": ({"options": ["Tea", "Coffee"], "who": SEATS}, {"action": "spin"}, None),
    "vote": ({"options": ["Tea", "Coffee"]}, {"action": "pick", "options": ["Tea"]}, None),
}
# A crowded Wi-Fi or a fair mobile signal: 40 ms there and back, and 10 Mbit/s.
NETWORK = {"offline": False, "latency": 40, "downloadThroughput": 1_250_000, "uploadThroughput": 1_250_000}


def ms(job, *arguments, **named):
    began = time.perf_counter()
    job(*arguments, **named)
    return (time.perf_counter() - began) * 1000


def median_ms(job, times=5):
    return statistics.median(ms(job) for _ in range(times))


def got(reply):
    if reply.status != 200:
        raise click.ClickException(reply.text)
    return reply


class Bench:
    def __init__(self, folder, stack):
        self.folder, self._stack = folder, stack

    @cached_property
    def server(self):
        return self._stack.enter_context(ProcessServer(self.folder / "fresh.db"))

    @cached_property
    def stored(self):
        """A server with many rooms on disk, and the founders of a spare, a small and a large one."""
        path = self.folder / "stored.db"
        codes = _store(path)
        server = self._stack.enter_context(ProcessServer(path))
        return server, *(Client(server, code, "s1", TOKEN) for code in codes)


def _store(path):
    """Written without a server, whose limit on one seat's moves would make this take half an hour."""
    ledger = SQLiteLedger(path)
    rooms = Rooms(load_registry(), ledger, time.time)
    founded = Pool(500).map(lambda _: rooms.found("en", "Ann", key_of(TOKEN))[0], range(STORED_ROOMS))
    for room, moves in zip(founded, (SMALL, SMALL, LARGE), strict=False):
        answers = []
        for n in range(moves // 50):
            handle = f"roll#{n + 1}"
            room.submit("s1", {"do": "arm", "kind": "roll", "knobs": {"who": ["s1"]}}, answers.append)
            room.submit("s1", {"do": "touch", "target": handle, "action": "roll"}, answers.append)
            for line in range(48):
                room.submit(
                    "s1", {"do": "say", "text": f"Line {n}.{line} of a long evening."}, answers.append
                )
            if n % 20 == 19:
                answered(partial(room.submit, "s1", {"do": "nothing"}))
        if (made := sum(answer.ok for answer in answers)) != moves:
            raise click.ClickException(f"only {made} of {moves} moves were stored")
    rooms.stop()
    ledger.close()
    return [room.id for room in founded[:3]]


def instruments(bench):
    """Six seats, one request at a time, from arming a card to its end."""

    def play(party, kind, knobs, touch, ending):
        handle = party[0].do("arm", kind=kind, knobs=knobs)["handle"]
        for seat in party if touch else ():
            seat.do("touch", target=handle, **touch)
        if ending:
            party[0].do(ending, target=handle)

    for kind, script in INSTRUMENTS.items():
        party = bench.server.party(*SIX)
        yield f"{kind}_ms", median_ms(partial(play, party, kind, *script))
        if any(card["state"] == "open" for card in party[0].view()["cards"]):
            raise click.ClickException(f"a {kind} did not finish")


def crowd(bench):
    """From arming a vote until every seat, each on a socket, has the result. All vote at once."""

    def vote(founder, sockets):
        handle = founder.do("arm", kind="vote", knobs={"options": ["Tea", "Coffee"]})["handle"]
        for socket in sockets:
            socket.send({"do": "touch", "target": handle, "action": "pick", "options": ["Tea"]})
        while founder.card(handle)["state"] == "open":
            time.sleep(0.005)
        # Frames come in order, so whoever has this line has the result.
        founder.do("say", text=(mark := f"Counted {handle[5:]}"))
        for socket in sockets:
            while mark.encode() not in socket.ws.recv_data()[1]:
                pass

    for form in ("json", "html"):
        party = bench.server.party(*(f"Guest {n}" for n in range(VOTERS)))
        with ExitStack() as stack:
            sockets = [
                stack.enter_context(seat.socket(f"?format={form}", skip_utf8_validation=True))
                for seat in party
            ]
            for socket in sockets:
                socket.next()
            yield f"vote_200_{form}_ms", median_ms(partial(vote, party[0], sockets), 3)


def game(bench):
    """Six seats play Undercover to its verdict, always voting out the first who is left."""

    def play(party):
        seats, founder = {seat.seat: seat for seat in party}, party[0]
        founder.do("load", cartridge="undercover", host="house")
        for seat in party:
            seat.do("sit", playing=True)
        founder.do("start")
        while not (view := founder.view())["game"]["over"]:
            vote = next((c for c in view["cards"] if (c["kind"], c["state"]) == ("vote", "open")), None)
            for seat in vote["options"] if vote else view["game"]["awaiting"]:
                if vote:
                    pick = next(other for other in vote["options"] if other != seat)
                    seats[seat].do("touch", target=vote["handle"], action="pick", options=[pick])
                else:
                    seats[seat].do("spoken")

    yield "game_ms", statistics.median(ms(play, bench.server.party(*SIX)) for _ in range(5))


def page(bench):
    """Chromium opens a room over a slowed network, until the stream is drawn."""
    ann = bench.server.found()
    ann.do("say", text="Welcome in")
    with chromium() as browser:
        context = browser.new_context(**PHONE)
        context.add_cookies([{"name": f"seat_{ann.room}", "value": ann.token, "url": bench.server.url}])
        tab = context.new_page()
        tools = context.new_cdp_session(tab)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", NETWORK)
        sizes = []
        tools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))

        def visit():
            tab.goto(f"{bench.server.url}/r/{ann.room}", wait_until="commit")
            tab.wait_for_function("() => document.body?.innerText.includes('Welcome in')")

        for which in ("first", "repeat"):
            tab.goto("about:blank")
            sizes.clear()
            yield f"page_{which}_ms", ms(visit)
            tab.wait_for_load_state()
            yield f"page_{which}_requests", sum(size > 0 for size in sizes)
            yield f"page_{which}_kb", sum(sizes) / 1000


def growth(bench):
    """Start-up with many stored rooms, and the same requests of a small room and a large one, in turn."""
    server, spare, *founders = bench.stored
    starts, costs = [], {what: ([], []) for what in ("reopen", "move", "join")}

    def start():
        server.start()
        got(server.request("GET", "/healthz"))

    for _ in range(5):
        server.kill()
        starts.append(ms(start))
        got(spare.get())
        for times, founder in zip(costs["reopen"], founders, strict=True):
            times.append(ms(lambda founder=founder: got(founder.get())))
    for n in range(40):
        for size, founder in enumerate(founders):
            costs["move"][size].append(ms(founder.do, "say", text="One more line."))
            costs["join"][size].append(ms(server.join, founder.room, f"Guest {n}"))
    yield "start_10000_rooms_ms", statistics.median(starts)
    for what, times in costs.items():
        small, large = map(statistics.median, times)
        yield f"{what}_small_ms", small
        yield f"{what}_large_ms", large
        yield f"{what}_ratio", large / small


def export(bench):
    """Each format of both rooms, and the longest that another room waits meanwhile."""
    _, spare, small, large = bench.stored
    waits = []
    with ThreadPoolExecutor(1) as downloads:
        for form in ("json", "csv", "md"):
            path = f"/export?format={form}"
            yield f"export_{form}_small_ms", median_ms(lambda path=path: got(small.get(path)), 3)
            download = downloads.submit(ms, lambda path=path: got(large.get(path)))
            while not download.done():
                waits.append(ms(spare.do, "say", text="Still here."))
                time.sleep(0.03)
            yield f"export_{form}_large_ms", download.result()
    yield "export_longest_wait_ms", max(waits)


def commands(bench):
    """Each command that needs no model and builds no site, from launch to exit."""
    party = bench.server.party(*SIX)
    handle = party[0].do("arm", kind="deposit")["handle"]
    for seat in party:
        seat.do("touch", target=handle, action="deposit", text="Sealed.")
    (bench.folder / "room.json").write_bytes(got(party[0].get("/export")).body)
    (bench.folder / "game.yaml").write_text(load_registry().cartridges["undercover"].source, "utf-8")
    for name, arguments in {
        "help": ["--help"],
        "plugins": ["plugins"],
        "check": ["check", "game.yaml"],
        "dryrun": ["dryrun", "undercover"],
        "verify": ["verify", "room.json"],
        "new_cartridge": ["new", "cartridge", "riddles"],
        "new_instrument": ["new", "instrument", "gong"],
    }.items():
        run = partial(subprocess.run, cwd=bench.folder, check=True, stdout=subprocess.DEVNULL)
        yield f"cli_{name}_ms", ms(run, [TABLEHOST, *arguments])


PARTS = {part.__name__: part for part in (instruments, crowd, game, page, growth, export, commands)}


def _shown(name, value):
    return "{:.2f}" if name.endswith("_ratio") else "{:.1f}" if value < 10 and value % 1 else "{:,.0f}"


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--json", "as_json", is_flag=True)
@record_option
def main(parts, as_json, recording):
    figures = {}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        bench = Bench(Path(folder), stack)
        for part in parts or PARTS:
            for name, value in PARTS[part](bench):
                figures[name] = figure(round(value, 2), _shown(name, value))
                click.echo(f"{name:28}{figures[name]['shown']:>10}", err=as_json)
    if recording:
        record("features", figures)
    if as_json:
        click.echo(json.dumps({name: each["value"] for name, each in figures.items()}, indent=2))


if __name__ == "__main__":
    main()
