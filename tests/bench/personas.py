"""What personas cost in time and prompt size: `python -m tests.bench.personas [--json] [--record]`.

It drives `tablehost serve` over its sockets, against a loopback model that answers after a fixed delay.
"""

import json
import os
import statistics
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import count, pairwise
from pathlib import Path
from random import Random

import click

from tablehost import LANGS
from tests.bench.record import figure, record, record_option
from tests.support.model import ModelServer, hang
from tests.support.serving import ProcessServer

DELAY = 0.5
RUNS = 5
TURNS = 80
HANGING_ROOMS = 20
MOVES = 1_000
WORDS = {
    "en": "we should really try that noodle place again before it closes but nobody booked a table",
    "zh": "我们 周末 再去 那家 面馆 吧 可是 还没有 人 订 位子 听说 快要 关门 了",
}


@contextmanager
def served(delay=0):
    numbers = count(1)

    def reply(request):
        spoken = request.schema["properties"].keys() & {"line", "text"}
        if not spoken:
            return {}
        lang = "zh" if sum(not letter.isascii() for letter in request.text) > 200 else "en"
        number = next(numbers)
        return dict.fromkeys(spoken, f"{sentence(Random(number), lang)} ({number})")

    with ModelServer(then=reply, delay=delay) as model, tempfile.TemporaryDirectory() as folder:
        unbounded = {"TABLEHOST_MODEL_BUDGET": "1000000000", "TABLEHOST_MODEL_SECONDS": "600"}
        environ = os.environ | model.environ | unbounded
        with ProcessServer(Path(folder, "rooms.db"), "--moves-per-second", "100000", env=environ) as server:
            yield server, model


def sentence(chance, lang):
    return (" " if lang == "en" else "").join(chance.choices(WORDS[lang].split(), k=chance.randint(6, 20)))


class Party:
    """Three people and a persona that speaks only when spoken to, as the first of them sees it."""

    def __init__(self, server, lang="en"):
        self.people = server.party("Ann", "Bo", "Cy", lang=lang)
        self.ann = self.people[0]
        self.ann.do("wake", on=False)
        self.ann.do("invite", persona="marlow")
        (self.host,) = (seat["id"] for seat in self.ann.view()["seats"] if seat.get("persona"))
        self.socket = self.ann.socket()
        self.socket.next()
        self.lang, self._chance = lang, Random(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.ws.shutdown()

    def say(self, **fields):
        self.socket.send({"do": "say", "text": sentence(self._chance, self.lang), **fields})

    def spoken(self, frame):
        return any(
            line.get("seat") == self.host and line["kind"] == "say" for line in frame.get("stream", ())
        )

    def until_reply(self):
        """When the persona's first word arrived. It returns once the whole line has."""
        frame = self.socket.until(lambda frame: frame.get("draft", {}).get("text") or self.spoken(frame))
        first = time.perf_counter()
        if not self.spoken(frame):
            self.socket.until(self.spoken)
        return first

    def chat(self, **fields):
        self.say(**fields)
        return self.until_reply()


def until_quiet(model, seconds=1.0):
    asked = None
    while asked != len(model.requests):
        asked = len(model.requests)
        time.sleep(seconds)


def round_trips(model, began, first):
    """The longest chain of calls in which each was sent only once the one before had been answered."""
    trips, answered = 0, began
    for request in model.requests:
        if request.arrived >= answered and request.arrived + DELAY <= first:
            trips, answered = trips + 1, request.arrived + DELAY
    return trips


def first_word():
    runs = {"chat": [], "mention": [], "moment": []}
    with served(DELAY) as (server, model):

        def note(kind, began, first):
            runs[kind].append((round_trips(model, began, first), first - began))

        for _ in range(RUNS):
            with Party(server) as party:
                # The first call of a server's life also loads the SDK.
                party.chat()
                note("chat", time.perf_counter(), party.chat())
                note("mention", time.perf_counter(), party.chat(mentions=[party.host]))
                party.ann.do("load", cartridge="undercover")
                until_quiet(model, DELAY * 1.5)
                party.ann.view()
                began = time.perf_counter()
                party.socket.send({"do": "start"})
                assert party.socket.answer()["ok"]
                note("moment", began, party.until_reply())
    return {
        kind: {
            "round_trips": max(trips for trips, _ in timed),
            "median_ms": round(statistics.median(seconds for _, seconds in timed) * 1000),
        }
        for kind, timed in runs.items()
    }


def repeated(before, after):
    differs = (at for at, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1])
    return next(differs, min(len(before), len(after))) / len(after)


def prefix():
    """Each prompt against the last of its own stage, in UTF-8 bytes, which track tokens in both languages."""
    shares = {}
    for lang in LANGS:
        with served() as (server, model), Party(server, lang) as party:
            for _ in range(TURNS):
                party.chat(mentions=[party.host])
            for stage in sorted({request.stage for request in model.requests}):
                prompts = [request.text.encode() for request in model.asked(stage)]
                if each := [repeated(*pair) for pair in pairwise(prompts)]:
                    shares[f"{stage}, {lang}"] = {
                        "mean_percent": round(statistics.mean(each) * 100),
                        "least_percent": round(min(each) * 100),
                        "prompts_under_80": sum(share < 0.8 for share in each),
                        "prompts": len(each),
                    }
    return shares


def size():
    sizes = {}
    with served() as (server, model), Party(server) as party:
        said = 0
        for lines in (100, 10_000):
            model.script(prop={"wanted": False})
            for _ in range(lines - said):
                party.say()
                assert party.socket.answer()["ok"]
                party.socket.frames.clear()
            said = lines
            until_quiet(model)
            model.script(prop={"wanted": True})
            party.say(mentions=[party.host])
            party.socket.answer()
            until_quiet(model)
            for stage in ("prop", "act", "speech"):
                largest = max(len(request.text.encode()) for request in model.asked(stage))
                sizes.setdefault(stage, {})[f"most_bytes_by_{lines}_lines"] = largest
    return sizes


def latency():
    def timed(party):
        waits = []
        for _ in range(MOVES):
            began = time.perf_counter()
            party.say()
            assert party.socket.answer()["ok"]
            waits.append((time.perf_counter() - began) * 1000)
            time.sleep(0.002)
        cuts = statistics.quantiles(waits, n=100)
        return {"p50_ms": round(cuts[49], 1), "p99_ms": round(cuts[98], 1)}

    with served() as (server, model), ExitStack() as stack:
        parties = [stack.enter_context(Party(server)) for _ in range(HANGING_ROOMS + 1)]
        bare = parties.pop()
        bare.chat()
        bare.ann.do("retire", seat=bare.host)
        until_quiet(model)
        figures = {"no calls": timed(bare)}
        answered, model.then = len(model.requests), hang
        for party in parties:
            party.say(mentions=[party.host])
            party.socket.answer()
        until_quiet(model)
        hanging = len(model.requests) - answered
        assert hanging >= HANGING_ROOMS
        figures["calls hang in other rooms"] = timed(bare) | {"calls": hanging}
        figures["and in this one"] = timed(parties[0])
    return figures


MEASURES = {measure.__name__: measure for measure in (first_word, prefix, size, latency)}


def published(results):
    """Keys such as `first_word.chat.median_ms`, each shown in the unit that its name gives."""
    figures = {"model_delay_ms": figure(round(DELAY * 1000), "{:,} ms")}
    for name, rows in results.items():
        for label, row in rows.items():
            for key, value in row.items():
                unit = " ms" if key.endswith("_ms") else "%" if key.endswith("_percent") else ""
                shown = f"{value / 1000:.1f} kB" if "bytes" in key else f"{value:,}{unit}"
                figures[f"{name}.{'_'.join(label.replace(',', '').split())}.{key}"] = figure(value, shown)
    return figures


@click.command(help=__doc__)
@click.argument("only", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--json", "as_json", is_flag=True)
@record_option
def main(only, as_json, recording):
    results = {name: MEASURES[name]() for name in only or MEASURES}
    if recording:
        record("personas", published(results))
    if as_json:
        click.echo(json.dumps({"model_delay_ms": DELAY * 1000, **results}, indent=2))
        return
    for name, rows in results.items():
        click.echo(name)
        for label, figures in rows.items():
            click.echo(f"  {label:<28}" + "  ".join(f"{key} {value:,}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
