"""`--record`: store a benchmark's figures, and rewrite their copies in the README and the docs."""

import json
import os
import platform
import re
from pathlib import Path

import click

from tablehost_gates.figures import COPY, RECORDS
from tablehost_gates.pages import pages

ROOT = Path(__file__).parents[2]
record_option = click.option(
    "--record", "recording", is_flag=True, help="Store the figures, and rewrite their copies in the docs."
)


def figure(value, shown="{:,}"):
    return {"value": value, "shown": shown.format(value)}


def record(name, figures, project=ROOT):
    """A figure that this run did not measure keeps its last value."""
    path = project / RECORDS / f"{name}.json"
    figures = (json.loads(path.read_bytes())["figures"] if path.exists() else {}) | figures
    whole = {"command": f"python -m tests.bench.{name} --record", "machine": _machine(), "figures": figures}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(whole, indent=2, ensure_ascii=False) + "\n", "utf-8")
    shown = {f"{name}.{key}": each["shown"] for key, each in figures.items()}
    for page in pages(project):
        text = (project / page.name).read_text("utf-8-sig")
        lines = text.split("\n")
        for number, prose in enumerate(page.prose):
            for copy in reversed(list(COPY.finditer(prose))):
                if copy["key"] in shown:
                    start, end = copy.span("shown")
                    lines[number] = lines[number][:start] + shown[copy["key"]] + lines[number][end:]
        if (rewritten := "\n".join(lines)) != text:
            (project / page.name).write_text(rewritten, "utf-8")
            click.echo(f"Rewrote {page.name}", err=True)


def _machine():
    cpus = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", cpus.read_text()) if cpus.exists() else None
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    processor = named[1] if named else platform.machine()
    return f"{cores} cores of {processor}, {platform.system()}, Python {platform.python_version()}"
