"""`tablehost serve` under faults: a crowd, a reconnect storm, and kills under load. Linux only."""

import asyncio
import json
import re
import resource
import tempfile
from pathlib import Path

import click

from tests.bench.record import figure, record, record_option
from tests.support.crowd import ShellServer, all_served, audit, connected, interrupted, storm

_SEATS = 5


async def crowd(server, connections):
    """Pages connect all at once and each makes a move; then the server dies, and they do it again."""
    seats = server.seat(connections // _SEATS, _SEATS)
    async with connected(seats, form="html") as phones:
        await all_served(phones)
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        held = sum(phone.ready.is_set() and phone.openings == 1 for phone in phones)
        seconds = await storm(server, phones)
        await all_served(phones)
    checked = audit(phones)
    return {
        "connections": held,
        "crowd_megabytes": int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1024,
        "storm_seconds": round(seconds, 1),
        "storm_lost": checked["lost"],
        "storm_doubled": checked["doubled"],
    }


async def killings(server, kills):
    return {"kills": kills} | await interrupted(server, server.seat(4, _SEATS), [server.kill] * kills)


@click.command(help=__doc__)
@click.option("--connections", default=5_000, show_default=True, help="0 leaves the crowd and the storm out.")
@click.option("--kills", default=100, show_default=True, help="0 leaves the kills out.")
@click.option("--json", "as_json", is_flag=True)
@record_option
def main(connections, kills, as_json, recording):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    figures = {}
    for trial, size in ((crowd, connections), (killings, kills)):
        if size:
            with tempfile.TemporaryDirectory() as folder, ShellServer(Path(folder)) as server:
                figures |= asyncio.run(trial(server, size))
                click.echo("\n".join(server.log), err=True, nl=bool(server.log))
    lines = (f"{name}: {value:,}" for name, value in figures.items())
    click.echo(json.dumps(figures, indent=2) if as_json else "\n".join(lines))
    if any(value for name, value in figures.items() if name.endswith(("lost", "doubled"))):
        raise click.ClickException("an acknowledged move was lost or doubled")
    if recording:
        record("faults", {name: figure(value) for name, value in figures.items()})


if __name__ == "__main__":
    main()
