"""Fuzz one parser with atheris: `pip install atheris`, then `python -m tests.fuzz.run dice 25`.

Each distinct failure is printed once and its input is kept; the run goes on, and exits with 1 at the end.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path
from random import Random

import atheris

PLUGINS = ("instruments", "cartridges", "personas")
SLOW = 2
"""Seconds of CPU for one input, under instrumentation, which makes it about ten times slower."""
ODD = [None, True, 0, -1, 2, 2**63, 10**30, 0.5, 1e308, "", " ", "\0", "²", "{", "{a}", "s1", "s9", "vote#1"]
ODD += [
    "9" * 5000,
    "a = " + "9" * 30,
    "\u200b",
    "\ud800",
    [],
    [[]],
    [None],
    ["s1", "s1"],
    [1],
    {},
    {"": 1},
    {"en": 1},
]


def changed(value, chance):
    """A JSON value with one of its parts replaced, which changing bytes seldom achieves."""
    if not (isinstance(value, dict | list) and value and chance.random() < 0.9):
        return chance.choice(ODD)
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = changed(value[key], chance)
    return value


def mutate(data, longest, seed):
    chance = Random(seed)
    kind = chance.random()
    if kind < 0.005:
        # A short run, repeated up to the limit, is what makes a pattern backtrack.
        at = chance.randrange(len(data) + 1)
        run = data[at : at + chance.randint(1, 4)]
        return (data[:at] + run * ((longest - len(data)) // max(len(run), 1)) + data[at:])[:longest]
    if kind < 0.7 and data.startswith(b"{"):
        try:
            return json.dumps(changed(json.loads(data), chance)).encode()[:longest]
        except (ValueError, RecursionError):
            pass
    if kind < 0.7 and len(words := re.split(rb"(\w+)", data)) > 50:
        odd = json.dumps(chance.choice(ODD)).encode()
        words[chance.randrange(1, len(words), 2)] = chance.choice([odd, chance.choice(words[1::2])])
        return b"".join(words)[:longest]
    return atheris.Mutate(data, min(longest, len(data) + 64))


def main():
    with atheris.instrument_imports(include=["tablehost", *(f"tablehost_{p}" for p in PLUGINS)]):
        from tests.fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=int)
    arguments = parser.parse_args()
    target, folder = TARGETS[arguments.target], Path(tempfile.mkdtemp(prefix="fuzz-"))
    (corpus := folder / "corpus").mkdir()
    for number, seed in enumerate(target.seeds()):
        (corpus / str(number)).write_bytes(seed)
    failures, tried, until = set(), 0, time.monotonic() + arguments.seconds

    def fail(cause, data, detail):
        if cause not in failures:
            failures.add(cause)
            (kept := folder / f"failure{len(failures)}").write_bytes(data)
            print(f"{kept}: {cause}: {detail[:200]}", flush=True)

    def attempt(data):
        nonlocal tried
        tried, began = tried + 1, time.process_time()
        try:
            target.refusal(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fail(f"{type(error).__name__} at {place.filename}:{place.lineno}", data, ascii(error))
        if (spent := time.process_time() - began) > SLOW:
            fail(f"slow, about {spent:.0f} s", data, ascii(data))
        if time.monotonic() > until:
            print(f"{arguments.target}: {tried:,} inputs, {len(failures)} failures", flush=True)
            # libFuzzer never returns, and knows nothing of the failures that were caught.
            os._exit(bool(failures))

    flags = [f"-max_len={target.longest}", "-len_control=0", "-timeout=10", "-verbosity=0"]
    atheris.Setup(
        [sys.argv[0], str(corpus), f"-artifact_prefix={folder}/", *flags], attempt, custom_mutator=mutate
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
