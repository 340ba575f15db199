"""One run of one server under the load generator, each on a core of its own."""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from tests.support.model import ModelServer, hang
from tests.support.serving import TABLEHOST, Reachable

PEERS = Path(__file__).with_name("peers")
PACE = 200
HANGING_ROOMS = 20
# Moves in each room. boardgame.io's first thousands cost twice as much as the rest, while V8 compiles it.
WARM_UP = 25


class Contender(NamedTuple):
    label: str
    protocol: str
    command: tuple[str, ...]
    """Run in an empty folder. It prints its address."""


_SERVE = (TABLEHOST, "serve", "--db", "rooms.db", "--port", "0", "--moves-per-second", "100000")
_BOARDGAME = ("node", str(PEERS / "boardgame.cjs"))
CONTENDERS = {
    "json": Contender("Tablehost, JSON", "json", _SERVE),
    "memory": Contender("boardgame.io, in memory", "boardgame", _BOARDGAME),
    "html": Contender("Tablehost, HTML", "html", _SERVE),
    "flatfile": Contender("boardgame.io, FlatFile", "boardgame", (*_BOARDGAME, "matches")),
    "colyseus": Contender("Colyseus", "colyseus", ("node", str(PEERS / "colyseus.mjs"))),
}


def install_peers():
    wanted, installed = PEERS / "package.json", PEERS / "node_modules/.installed.json"
    if not (shutil.which("node") and shutil.which("npm")):
        raise click.ClickException("The load generator and the peers need Node.js and npm on PATH.")
    if not installed.exists() or installed.read_bytes() != wanted.read_bytes():
        click.echo("Installing the peers from npm.", err=True)
        command = ["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run(command, cwd=PEERS, check=True, stdout=subprocess.DEVNULL)
        shutil.copy(wanted, installed)


def trial(contender, rooms, seconds, cores, wrapper=()):
    with ExitStack() as stack:
        # Not the system's temporary folder, which may be held in memory and make every sync free.
        folder = stack.enter_context(TemporaryDirectory(dir=PEERS / "node_modules", prefix=".rooms-"))
        model = stack.enter_context(ModelServer(then=hang))
        environ = os.environ | model.environ | {"NODE_ENV": "production", "TABLEHOST_MODEL_SECONDS": "600"}
        server = stack.enter_context(_pinned([*wrapper, *contender.command], cores[0], folder, environ))
        url = _address(server)
        load = stack.enter_context(_pinned(["node", "load.mjs", contender.protocol, url], cores[1], PEERS))

        def order(do, **fields):
            print(json.dumps({"do": do, **fields}), file=load.stdin, flush=True)
            if not (answer := load.stdout.readline()):
                raise click.ClickException(f"The run of {contender.label} failed: see above.")
            return json.loads(answer)

        # The first room pays for whatever is loaded on first use.
        first = order("fill", count=1)["connections"]
        resident = _resident(server)
        connections = order("fill", count=rooms)["connections"] - first
        resident = _resident(server) - resident

        order("warm", each=WARM_UP)
        server_cpu, load_cpu = _cpu(server), _cpu(load)
        flood = order("flood", seconds=seconds)
        server_cpu, load_cpu = _cpu(server) - server_cpu, _cpu(load) - load_cpu

        if contender.command == _SERVE:
            _hang_calls(url, model)
        _settle(server)
        waits = order("pace", seconds=seconds, rate=PACE)["ms"]
        return {
            "moves_per_second": flood["moves"] / flood["seconds"],
            "cpu_ms": 1000 * server_cpu / flood["moves"],
            "bytes": flood["bytes"] / flood["moves"],
            "connection_kb": resident / connections / 1000,
            "p50_ms": statistics.median(waits),
            "p99_ms": statistics.quantiles(waits, n=100, method="inclusive")[-1],
            "server_share": server_cpu / flood["seconds"],
            "generator_share": load_cpu / flood["seconds"],
        }


@contextmanager
def _pinned(command, core, folder, environ=None):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        ["taskset", "-c", str(core), *command], cwd=folder, env=environ, **pipes
    ) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(10)
            finally:
                process.kill()


def _address(server):
    for line in server.stdout:
        if found := re.search(r"http://127\.0\.0\.1:\d+", line):
            return found[0]
    raise click.ClickException("The server did not start: see above.")


def _hang_calls(url, model):
    """Address a persona in rooms outside the workload, and return once their calls are hanging."""
    server = Reachable()
    server.url = url
    for _ in range(HANGING_ROOMS):
        person = server.found()
        person.do("invite", persona="pip")
        person.do("say", text="@Pip what shall we play?")
    deadline = time.monotonic() + 30
    while len(model.asked("speech")) < HANGING_ROOMS:
        if time.monotonic() > deadline:
            raise click.ClickException("The personas did not call the model, so no calls are hanging.")
        time.sleep(0.02)


def _settle(server):
    """Let work left over from the flood end, so that it is not charged to the paced moves."""
    for _ in range(20):
        before = _cpu(server)
        time.sleep(0.1)
        if _cpu(server) - before < 0.025:
            return


def _cpu(process):
    """Seconds, in all its threads, the kernel's share included."""
    user, system = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _resident(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
