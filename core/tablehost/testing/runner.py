"""Play one card as a careless table would: legal and illegal moves, leavers, silence and restarts."""

import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from random import Random
from traceback import extract_tb
from types import SimpleNamespace
from typing import Any

from msgspec.structs import replace

from tablehost import limits
from tablehost.plugins.forms import Request, improvise
from tablehost.plugins.hooks import hookimpl
from tablehost.plugins.registry import Registry, load_registry
from tablehost.refusal import Refusal
from tablehost.room.cards import AnyInstrument
from tablehost.room.codec import store
from tablehost.room.evolve import evolve
from tablehost.room.moves import Answer
from tablehost.room.rehearsal import Rehearsal
from tablehost.room.rights import sees
from tablehost.testing.trial import Attempt, Script, Step, Trial
from tablehost.text import Text

NAMES = ("Ana", "Bo", "陈一", "Dee")
SEATS = tuple(f"s{n}" for n in range(1, len(NAMES) + 1))
WORDS = ("apple", "Pear tree", "龙胆", "<b>&", "42", "plum", "fig", "lime", "柿子", "date")

_DEEDS = {"answer": 12, "blunder": 6, "command": 4, "wait": 2, "restart": 2, "leave": 1, "join": 1, "arm": 1}


def run_trial(instrument: AnyInstrument, knobs: Mapping[str, Any], seed: int = 0) -> Trial:
    """Arm a card among the seats `s1` to `s4` and play it out. Raises Refusal if the knobs are refused."""
    chance = Random(seed)
    play = _Play(_registry_of(instrument), seed)
    creator = chance.choice(SEATS)
    arm = {"do": "arm", "kind": instrument.id, "knobs": dict(knobs)}
    private = not instrument.panel and chance.random() < 0.15 and not knobs.get("who")
    audience = {"audience": sorted({creator, *chance.sample(SEATS, 2)})} if private else {}

    def attempts() -> Iterator[Attempt]:
        yield creator, arm | audience
        # Now and then the table is diligent, or a card that needs many answers would never fill.
        deeds = _DEEDS | {"answer": 100} if chance.random() < 0.2 else _DEEDS
        for _ in range(chance.randint(0, 16)):
            yield _next_attempt(play, instrument, chance, arm, deeds)
        yield None, {"do": "wait", "seconds": 2 * limits.SECONDS.most}

    return play.out(attempts())


def rerun(trial: Trial, script: Script | None = None, seed: int | None = None) -> Trial:
    """Play a trial again, with other moves or other chance."""
    return _Play(trial.registry, trial.seed if seed is None else seed).out(iter(script or trial.script))


class _Play:
    def __init__(self, registry: Registry, seed: int) -> None:
        self.rehearsal = Rehearsal(registry, NAMES, seed=seed)
        self.seed = seed
        self.steps: list[Step] = []
        self.mishaps: list[str] = []
        self.requests: list[tuple[str, Request]] = []
        """Every request that the card has made, so that stale ones and other people's can be tried."""

    def out(self, attempts: Iterator[Attempt]) -> Trial:
        rehearsal = self.rehearsal
        untouched = rehearsal.chance.getstate()
        with logged_failures() as failures:
            self.begin(*next(attempts))
            for seat, move in attempts:
                self.take(seat, move)
            self.compare("a replay", rehearsal.replayed())
            self.read_result()
        mishaps = tuple(dict.fromkeys([*self.mishaps, *failures]))
        ledger = tuple(event for _, event in rehearsal.ledger)
        drew = rehearsal.chance.getstate() != untouched
        return Trial(rehearsal.registry, tuple(self.steps), ledger, mishaps, self.seed, drew)

    def begin(self, seat: str | None, move: Mapping[str, Any]) -> None:
        try:
            answer = self.rehearsal.send(seat or "", move)
        except Exception as error:
            error.add_note(f"while arming with the knobs {move['knobs']}")
            raise
        if answer.handle is None:
            raise Refusal(answer.code or "", answer.message or Text(), answer.field)
        self.card = self.rehearsal.room.cards[answer.handle]
        self._record(seat, move, answer)

    def take(self, seat: str | None, move: Mapping[str, Any]) -> None:
        rehearsal = self.rehearsal
        room, count = rehearsal.room, len(rehearsal.history)
        answer = self._do(seat, move)
        # Followed event by event, since one move can close the card and take it off the table.
        for at, event in rehearsal.history[count:]:
            room = evolve(room, event, at)
            self.card = room.cards.get(self.card.handle, self.card)
        self._record(seat, move, answer)

    def compare(self, what: str, other: object) -> None:
        if other != self.rehearsal.room:
            self.mishaps.append(
                f"{what} gave a different room: do its data and entries have the declared types?"
            )

    def read_result(self) -> None:
        """As a game does once a card has closed, whoever answered."""
        try:
            if self.card.state != "open":
                self.rehearsal.registry.instruments[self.card.kind].result(self.card)
        except Exception as error:
            self.mishaps.append(_described(error))

    def _do(self, seat: str | None, move: Mapping[str, Any]) -> Answer:
        rehearsal = self.rehearsal
        if seat:
            try:
                return rehearsal.send(seat, move)
            except Exception as error:
                self.mishaps.append(_described(error))
                return Answer(False, code="raised")
        if move["do"] == "wait":
            rehearsal.wait(move["seconds"])
        elif move["do"] == "join":
            rehearsal.join(move["name"])
        else:
            before = rehearsal.room
            rehearsal.restart()
            self.compare("a restart", before)
        return Answer(True)

    def _record(self, seat: str | None, move: Mapping[str, Any], answer: Answer) -> None:
        rehearsal, card = self.rehearsal, self.card
        seats = [s.id for s in rehearsal.room.present]
        rooms = {viewer: rehearsal.view(viewer) for viewer in (None, *seats)}
        views = {v: c for v, room in rooms.items() for c in room.cards if c["handle"] == card.handle}
        records = {
            viewer: [line.card for line in room.stream if line.card and line.card["handle"] == card.handle]
            for viewer, room in rooms.items()
            if sees(card, viewer)
        }
        try:
            store(list(views.values()))
        except TypeError as error:
            self.mishaps.append(f"a view cannot be sent: {error}")
        self.requests += [(v, r) for v, view in views.items() if v for r in view.get("requests", ())]
        before = self.steps[-1].card if self.steps else card
        present = tuple(s for s in seats if sees(card, s))
        table = tuple(rehearsal.room.cards)
        self.steps.append(
            Step(rehearsal.now, seat, move, answer, before, card, present, table, views, records)
        )


def _next_attempt(
    play: _Play, instrument: AnyInstrument, chance: Random, arm: dict[str, Any], deeds: Mapping[str, int]
) -> Attempt:
    last, number = play.steps[-1], len(play.steps)
    anyone = chance.choice(play.rehearsal.room.present).id
    asked = [(seat, request) for seat, view in last.views.items() for request in view.get("requests", ())]
    match chance.choices(list(deeds), list(deeds.values()))[0]:
        case "answer" if asked:
            seat, request = chance.choice(asked)
            return seat, filled(instrument, request, chance)
        case "blunder" if play.requests:
            return anyone, _spoiled(instrument, chance.choice(play.requests)[1], anyone, chance)
        case "blunder":
            action = chance.choice([*instrument.actions, "nudge"])
            return anyone, {"do": "touch", "target": last.card.handle, "action": action}
        case "command":
            verb = chance.choice(["close", "close", "reveal", "reveal", "away"])
            return chance.choice([anyone, last.card.creator]), {"do": verb, "target": last.card.handle}
        case "restart":
            return None, {"do": "restart"}
        case "leave" if len(last.present) > 1:
            return anyone, {"do": "leave"}
        case "join":
            return None, {"do": "join", "name": f"Late {number}"}
        case "arm":
            return anyone, arm | {"title": f"Another {number}"}
        case "wait":
            return None, {"do": "wait", "seconds": chance.choice([1, 30, limits.SILENCE.most])}
    return None, {"do": "wait", "seconds": 0.1}


def filled(instrument: AnyInstrument, request: Request, chance: Random) -> dict[str, Any]:
    """A legal answer, which now and then also fills in what is optional or leaves a list empty."""
    move = improvise(request, chance, chance.choice(WORDS))
    declared = instrument.actions[request.move["action"]].model_fields
    for field in request.fields:
        if not field.required and field.kind not in ("number", "seats") and chance.random() < 0.5:
            move |= improvise(
                replace(request, move={}, fields=(replace(field, required=True),)), chance, WORDS[0]
            )
        if not field.choices and field.name in declared and (examples := declared[field.name].examples):
            move[field.name] = chance.choice(examples)
        if field.kind == "number" and not field.required and chance.random() < 0.5:
            move[field.name] = chance.choice([field.least or 0, field.most or 1])
        if field.kind == "choices" and not field.least and chance.random() < 0.2:
            move[field.name] = []
    return move


def _spoiled(instrument: AnyInstrument, request: Request, seat: str, chance: Random) -> dict[str, Any]:
    """An answer that may be late, somebody else's, or wrong in one field."""
    move = filled(instrument, request, chance)
    if request.fields and chance.random() < 0.7:
        field = chance.choice(request.fields)
        values = [choice.value for choice in field.choices]
        move[field.name] = chance.choice([None, [], "no such thing", ["?"], [seat], values, values[:1] * 2])
    return move


@lru_cache(maxsize=1)
def _registry_of(instrument: AnyInstrument) -> Registry:
    plugin = SimpleNamespace(register_instruments=hookimpl(lambda: [instrument]))
    registry = load_registry({type(instrument).__module__: plugin}, installed=False)
    if registry.all_faults:
        raise AssertionError("\n".join(map(str, registry.all_faults)))
    return registry


def _described(error: BaseException) -> str:
    frame = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {frame.filename}:{frame.lineno}: {error}"


@contextmanager
def logged_failures() -> Iterator[list[str]]:
    """The room survives an instrument that raises in a view or at a deadline, and only logs it.

    Its log leaves out the exception's message, which may hold a secret. An author needs that message.
    """
    log = logging.getLogger("tablehost")
    failures: list[str] = []

    def divert(record: logging.LogRecord) -> bool:
        if record.levelno < logging.ERROR:
            return True
        error = sys.exception()
        failures.append(_described(error) if error else record.getMessage())
        return False

    log.addFilter(divert)
    try:
        yield failures
    finally:
        log.removeFilter(divert)
