"""Small cartridges, written around a few steps."""

import json

from tablehost import BrokenCartridge, Rehearsal, load_registry

REGISTRY = load_registry()
HEAD = """\
id: trial
name: Trial
summary: A few steps.
players: {min: 2, max: 12}
minutes: 1
rules: None to speak of.
brief: Keep it short.
contract:
  once: {text: It ends once., law: one_ending}
terms: {red: {en: Red, zh: 红队}, blue: {en: Blue, zh: 蓝队}}
facts:
  shown: {}
  hidden: {secret: true, start: [red, blue, red]}
  score: {per_player: true, start: 0}
  role: {per_player: true, secret: true}
endings:
  done: {verdict: Done.}
flow:
  play:
    name: Play
    steps:
"""
FIRST_STEP = HEAD.count("\n") + 1


def written(*steps, rest="", quiet=False):
    """One step to a line, from line FIRST_STEP, and then an `end`."""
    lines = "".join(f"      - {step}\n" for step in (*steps, "end: done"))
    return f"{HEAD}{lines}    quiet: {json.dumps(quiet)}\n{rest}"


def read(source):
    return REGISTRY.directors["device"].read(source, "trial.yaml", REGISTRY.instruments)


def faults(source):
    try:
        read(source)
    except BrokenCartridge as broken:
        return [str(fault) for fault in broken.faults]
    return []


def send(table, seat, do, **fields):
    answer = table.send(seat, {"do": do, **fields})
    assert answer.ok, answer.message


def started(source, people=("Ann", "Bo", "Cy"), host="house"):
    cartridge = read(source)
    registry = load_registry()
    registry.cartridges[cartridge.id] = cartridge
    table = Rehearsal(registry, list(people))
    send(table, "s1", "load", cartridge=cartridge.id, host=host)
    for seat in table.room.seats:
        if seat != host:
            send(table, seat, "sit", playing=True)
    send(table, "s1", "start")
    return table


def lines(table, seat=None, lang="en"):
    return [line.text[lang] for line in table.view(seat).stream if line.text]


def card(table, kind):
    return next(card for card in reversed(table.room.cards.values()) if card.kind == kind)
