"""The fresh gate."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from tablehost import Case, Finding, Gate, Registry, Text
from tablehost_gates.evidence import RECORD, Conduct, Evidence, Held, Status, declared, digest
from tablehost_gates.exam import results
from tablehost_gates.scoreboard import FILE, MARK, expected, publish

_FIX = "Run `tablehost evidence`. The scoreboard is never edited by hand."


def stale(registry: Registry, project: Path) -> Iterator[Finding]:
    page = project / FILE
    text = page.read_text(encoding="utf-8-sig", errors="replace") if page.exists() else None
    if not any((project / record).exists() for record in (RECORD, results.RECORD)):
        # A project need keep no scoreboard, and may have a page of its own by that name.
        if text and (MARK in text or "`tablehost evidence`" in text):
            yield Finding(str(FILE), f"there is no {RECORD.as_posix()} behind it", _FIX)
        return
    try:
        wanted = expected(registry, project)
    except ValueError as error:
        yield Finding(
            str(FILE), f"it cannot be generated: {error}", "Mend that, then run `tablehost evidence`."
        )
        return
    if text is None:
        yield Finding(str(FILE), "it is missing", _FIX)
        return
    for number, (has, wants) in enumerate(zip_longest(text.splitlines(), wanted.splitlines()), 1):
        if has != wants:
            now = f"“{wants[:100]}”" if wants else "nothing"
            yield Finding(f"{FILE}:{number}", f"it is not what would be generated now, which is {now}", _FIX)
            return


def _published(registry: Registry, project: Path) -> None:
    """A record in which everything is met, and its scoreboard."""
    plugins = {
        key: Conduct(
            rules=Status.MET, clauses={c.id: Held(status=Status.MET, digest=digest(c)) for c in item.contract}
        )
        for key, item in declared(registry).items()
    }
    (project / RECORD).parent.mkdir(parents=True)
    (project / RECORD).write_text(Evidence(plugins=plugins).text, encoding="utf-8")
    publish(registry, project)


def _edited(name: str, finds: str | None, path: Path, old: str, new: str) -> Case:
    def prepare(registry: Registry, project: Path) -> None:
        _published(registry, project)
        (project / path).write_bytes((project / path).read_bytes().replace(old.encode(), new.encode()))

    return Case(name, finds, prepare=prepare)


def _check_swapped(registry: Registry, project: Path) -> None:
    _published(registry, project)
    key, instrument = next(iter(registry.instruments.items()))
    registry.instruments[key] = altered = copy(instrument)
    altered.contract = [replace(clause, check=lambda trial: True) for clause in instrument.contract]


def _cases() -> list[Case]:
    differs = "not what would be generated now"
    return [
        Case("a scoreboard as it was generated", prepare=_published),
        Case("a project that keeps none"),
        _edited("a scoreboard checked out with CRLF", None, FILE, "\n", "\r\n"),
        _edited("a status typed by hand", differs, FILE, "not measured |", "met |"),
        _edited("a record that has moved on", differs, RECORD, '"met"', '"failing"'),
        _edited("a damaged record", "not a record of evidence", RECORD, '"met"', '"splendid"'),
        Case("a check changed since it was recorded", differs, prepare=_check_swapped),
        Case(
            "a scoreboard without its record", "behind it", files={FILE.as_posix(): f"# Scoreboard\n{MARK}\n"}
        ),
    ]


FRESH = Gate(
    "fresh",
    Text("The scoreboard is what would be generated now.", "记分牌与此刻生成的内容一致。"),
    stale,
    _cases,
)
