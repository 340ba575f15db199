"""Run the checks: clauses, the gates that are evidence, and the exam's invariants."""

import logging
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from tablehost import LANGS, Cartridge, Declaration, Instrument, Lang, PersonaTurn, Registry, Rehearsal, Stage
from tablehost.testing import Breach, QuietModel, check_instrument
from tablehost_gates.criteria import GATES
from tablehost_gates.evidence import Conduct, Evidence, Held, Sitting, Status, digest
from tablehost_gates.exam.scenario import read_scenarios
from tablehost_gates.exam.sitting import Sitter, Unfit, sit

_MIXTURES = 30
_REPLY_SECONDS = 10
_MODELS: tuple[Sitter, ...] = ("scripted", "hostile")


@dataclass
class Run:
    registry: Registry
    evidence: Evidence = field(default_factory=Evidence)
    causes: list[str] = field(default_factory=list)
    """Why each failure failed. They are kept out of the record, which holds no paths."""

    def plugins(self, plugins: Mapping[str, Declaration]) -> None:
        for key, item in plugins.items():
            if isinstance(item, Instrument):
                self._instrument(key, item)
            elif isinstance(item, Cartridge):
                director = self.registry.directors[item.director]
                self._hold(key, item, partial(director.try_out, item, self.registry))

    def gates(self, project: Path) -> None:
        for name in GATES:
            if gate := self.registry.gates.get(name):
                try:
                    causes = [f"{found.place}: {found.rule}" for found in gate.run(self.registry, project)]
                except Exception as error:
                    causes = [f"it stopped at {error!r}"]
                self.evidence.gates[name] = self._status(f"gate {name}", causes)

    def one_table(self, plugins: Mapping[str, Declaration]) -> None:
        instruments = [item for item in plugins.values() if isinstance(item, Instrument)]
        if instruments and self.registry.personas:
            unseen = [
                cause for i in instruments for lang in LANGS for cause in _unseen(self.registry, i, lang)
            ]
            self.evidence.one_table = self._status("one table", unseen)

    def exam(self, plugins: Mapping[str, Declaration]) -> None:
        """Its turns are also the evidence for the stages' clauses."""
        witness = _Witness()
        watched = replace(self.registry, stages={witness.id: witness, **self.registry.stages})
        with witness.listening():
            try:
                sat = [sit(watched, model, read_scenarios(), len(LANGS)) for model in _MODELS]
            except Unfit as unfit:
                raise ValueError(f"The exam cannot be held: {unfit}") from None
        for name, score in sorted(sat[0].scenarios.items()):
            broken = (f for results in sat for f in results.scenarios[name].failures)
            status = self._status(f"scenario {name}", [f"{f.invariant}: {f.cause}" for f in broken])
            self.evidence.scenarios[name] = Sitting(
                criteria=score.criteria, invariants=status, digest=score.digest
            )
        for key, item in plugins.items():
            if isinstance(item, Stage):
                self._hold(key, item, partial(witness.turns_through, item))

    def _instrument(self, key: str, instrument: Instrument[Any, Any, Any]) -> None:
        try:
            check_instrument(instrument, _MIXTURES)
        except Exception as error:
            self.causes.append(f"{key}: {error}")
            broken = error.broken.keys() if isinstance(error, Breach) else set[str]()
            only_clauses = broken and broken <= {clause.id for clause in instrument.contract}
            # The kit stops at a breach, so what had held until then is not known to hold.
            rules = Status.UNMEASURED if only_clauses else Status.FAILING
            self._record(key, instrument, rules, broken, Status.UNMEASURED)
        else:
            self._record(key, instrument, Status.MET, (), Status.MET)

    def _hold(self, key: str, item: Declaration, play: Callable[[], Iterable[object]]) -> None:
        broken: dict[str, str] = {}
        rest, crashes = Status.UNMEASURED, []
        try:
            for evidence in play():
                rest = Status.MET
                for clause in item.contract:
                    try:
                        if not clause.check(evidence):
                            broken[clause.id] = clause.text.en
                    except Exception as error:
                        broken[clause.id] = f"its check raised {error!r}"
        except Exception as error:
            crashes.append(str(error) or repr(error))
        self.causes += [f"{key}/{clause}: {cause}" for clause, cause in broken.items()]
        self._record(key, item, self._status(key, crashes) if crashes else rest, broken, rest)

    def _record(
        self, key: str, item: Declaration, rules: Status, broken: Collection[str], rest: Status
    ) -> None:
        clauses = {
            clause.id: Held(status=Status.FAILING if clause.id in broken else rest, digest=digest(clause))
            for clause in item.contract
        }
        self.evidence.plugins[key] = Conduct(rules=rules, clauses=clauses)

    def _status(self, what: str, causes: list[str]) -> Status:
        self.causes += [f"{what}: {cause}" for cause in causes[:1]]
        return Status.FAILING if causes else Status.MET


def measure(registry: Registry, plugins: Mapping[str, Declaration], project: Path) -> Run:
    run = Run(registry)
    run.plugins(plugins)
    run.gates(project)
    run.one_table(plugins)
    # The exam's scenarios say nothing of a project that only adds instruments or cartridges.
    if any(isinstance(item, Stage) for item in plugins.values()):
        run.exam(plugins)
    return run


def _unseen(registry: Registry, instrument: Instrument[Any, Any, Any], lang: Lang) -> Iterator[str]:
    """Where a persona's table differs from that of a person beside it, once a third seat arms the sample."""
    model = QuietModel()
    minds = {key: mind.through(model) for key, mind in registry.minds.items()}
    room = Rehearsal(replace(registry, minds=minds), ("Ana", "Bo", "Cy", "Dee"), lang=lang)
    try:
        room.send("s1", {"do": "invite", "persona": next(iter(registry.personas))})
        persona = room.room.present[-1]
        room.think()
        if refusal := room.send(
            "s1", {"do": "arm", "kind": instrument.id, "knobs": instrument.sample}
        ).message:
            yield f"`{instrument.id}` refuses its sample: {refusal.en}"
        ours, theirs = ([card["handle"] for card in room.view(seat).cards] for seat in ("s2", persona.id))
        model.calls.clear()
        room.send("s2", {"do": "say", "text": f"@{persona.name} ?"})
        room.think()
        room.wait(_REPLY_SECONDS)
    except Exception as error:
        yield f"`{instrument.id}` raised {error!r}"
        return
    told = "\n".join(call.prompt.present for call in model.calls)
    if ours != theirs or not all(handle in told for handle in ours):
        yield f"a person sees {ours}, which the persona's view or prompt does not match"


class _Witness(Stage):
    """Put before the pipeline, it keeps every turn, and learns from the log which stages crashed."""

    id = "(witness)"
    stages = {"seen": ()}
    contract = ()

    def __init__(self) -> None:
        self._turns: list[PersonaTurn] = []
        self._crashes: dict[str, BaseException] = {}

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        self._turns.append(turn)
        return iter(())

    def turns_through(self, stage: Stage) -> Iterator[PersonaTurn]:
        """Every turn, if any entered the stage: a clause may be about the turns that never get to it."""
        if any(stage.id in turn.paths for turn in self._turns):
            yield from self._turns
        if stage.id in self._crashes:
            raise AssertionError(f"it raised {self._crashes[stage.id]!r}")

    @contextmanager
    def listening(self) -> Iterator[None]:
        """A mind survives a stage that raises, and only logs it."""

        def note(record: logging.LogRecord) -> bool:
            # The record leaves the exception out, since it may quote a secret; it is still being handled.
            if record.levelno >= logging.ERROR and (error := sys.exception()) and self._turns:
                self._crashes.setdefault(next(reversed(self._turns[-1].paths)), error)
            return False

        handler = logging.Handler()
        handler.addFilter(note)
        logging.root.addHandler(handler)
        try:
            yield
        finally:
            logging.root.removeHandler(handler)
