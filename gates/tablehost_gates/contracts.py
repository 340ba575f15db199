"""The contracts gate: each clause is bound to a check that could fail."""

import dis
import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tablehost import Case, Clause, Finding, Gate, Registry, Text
from tablehost_gates.declared import declared_in
from tablehost_gates.specimens import cartridge, instrument, struck_once

_FIX = "Bind the clause to a check that reads the evidence, and returns whether it held."

_NO_FACTS = {"true", "false", "none", "and", "or", "not", "in", "if", "else"}


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    declared = declared_in(registry, project)
    for fault in dict.fromkeys([*registry.all_faults, *declared.broken]):
        if "`contract`" in fault.cause or "bind the clause" in fault.cause:
            yield Finding(fault.place, fault.cause, _FIX)
    for each, place in declared.places.items():
        for key, count in Counter(clause.id for clause in each.contract).items():
            if count > 1:
                yield Finding(place, f"{count} clauses are called `{key}`", "Give each an id of its own.")
        for clause in each.contract:
            if flaw := _flaw(clause.check):
                yield Finding(f"{place}, clause `{clause.id}`", flaw, _FIX)


def _flaw(check: Callable[[Any], bool]) -> str | None:
    try:
        (evidence,) = inspect.signature(check).bind(None).arguments
    except TypeError:
        return "its check cannot be called with the evidence alone"
    except ValueError:
        return None  # A built-in has no signature to read.
    if inspect.isgeneratorfunction(check) or inspect.iscoroutinefunction(check):
        return "its check returns a generator or a coroutine, which is always true"
    # A cartridge's check is named for its condition, as in `always: 1 == 1`.
    condition = getattr(check, "__name__", "").partition(": ")[2].lower()
    constant = bool(condition) and set(re.findall(r"[a-z_]\w*", condition)) <= _NO_FACTS
    if constant or (inspect.isroutine(check) and not _reads(check, evidence)):
        return "its check never reads the evidence, so it cannot fail"
    return None


def _reads(function: Any, name: str) -> bool:
    function = inspect.unwrap(function)
    if not hasattr(function, "__code__"):
        return True
    # From Python 3.13, one instruction may name two variables.
    named = (op.argval for op in dis.get_instructions(function) if op.opname != "LOAD_CONST")
    return any(name in (value if isinstance(value, tuple) else (value,)) for value in named)


def _cases() -> Iterator[Case]:
    def clauses(*checks: Any) -> list[Clause]:
        return [Clause("once", Text("It is struck once.", "只敲一次。"), check) for check in checks]

    yield instrument("no check", "each with a text and a check", contract=clauses(None))
    yield instrument("a blind check", "`once`: its check never reads", contract=clauses(lambda trial: True))
    yield instrument("no argument", "cannot be called with the evidence", contract=clauses(lambda: True))
    yield instrument(
        "one id twice", "2 clauses are called `once`", contract=clauses(struck_once, struck_once)
    )
    yield cartridge("an unbound clause", "bind the clause to exactly one", ", law: one_ending", "")
    yield cartridge("a constant", "`ends`: its check never reads", "law: one_ending", 'always: "True"')
    yield cartridge("a truism", "`ends`: its check never reads", "law: one_ending", 'always: "1 == 1"')
    yield instrument("a sound check", None)
    yield instrument("a closure", None, contract=clauses(lambda trial: all(trial.card for _ in range(2))))
    yield cartridge("a law", None)


CONTRACTS = Gate(
    "contracts",
    Text(
        "Every clause has an id of its own, and a check that reads the evidence.",
        "每条条款都有自己的标识，以及一项真正读取证据的检查。",
    ),
    _run,
    _cases,
)
