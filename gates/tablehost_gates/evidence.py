"""The record of what the checks found. It holds statuses, so that only a change of outcome changes it."""

import ast
import inspect
import linecache
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path
from types import CodeType, FunctionType

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tablehost import LANGS, Clause, Declaration, Registry

RECORD = Path("docs/records/evidence.json")
KINDS = ("instruments", "cartridges", "stages")


class Status(StrEnum):
    MET = "met"
    PARTLY = "partly"
    FAILING = "failing"
    UNMEASURED = "not measured"


def overall(statuses: Iterable[Status]) -> Status:
    found = set(statuses) or {Status.UNMEASURED}
    if Status.FAILING in found:
        return Status.FAILING
    return found.pop() if len(found) == 1 else Status.PARTLY


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Held(_Strict):
    status: Status
    digest: str
    """Of the clause's text and check as they were."""


class Conduct(_Strict):
    """How one instrument, cartridge or stage fared."""

    rules: Status = Status.UNMEASURED
    """What is asked of every plugin of its kind, whatever its contract says."""
    clauses: dict[str, Held] = Field(default_factory=dict)

    def of(self, clause: Clause) -> Status:
        held = self.clauses.get(clause.id)
        return held.status if held and held.digest == digest(clause) else Status.UNMEASURED


class Sitting(_Strict):
    """One scenario of the exam, under the scripted and the hostile model."""

    criteria: list[int]
    invariants: Status
    digest: str


class Evidence(_Strict):
    plugins: dict[str, Conduct] = Field(default_factory=dict)
    """By `kind/id`."""
    gates: dict[str, Status] = Field(default_factory=dict)
    one_table: Status = Status.UNMEASURED
    """Whether a persona's model is shown each card that a person sees, under the same handle."""
    scenarios: dict[str, Sitting] = Field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.model_dump_json(indent=1) + "\n"

    @classmethod
    def read(cls, path: Path) -> "Evidence":
        """No file is no evidence. Raises ValueError, naming the file and the cause."""
        try:
            return cls.model_validate_json(path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return cls()
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
        except (OSError, UnicodeDecodeError) as error:
            cause = str(error)
        raise ValueError(f"{path} is not a record of evidence ({cause}). `tablehost evidence` rewrites it.")


def declared(registry: Registry) -> dict[str, Declaration]:
    """Whatever has a contract, by `kind/id`."""
    return {f"{kind}/{key}": item for kind in KINDS for key, item in sorted(getattr(registry, kind).items())}


def digest(clause: Clause) -> str:
    """Made from source text, since bytecode differs between versions of Python."""
    parts = [*(clause.text[lang] for lang in LANGS), *_spelling(clause.check, set())]
    return sha256(" ".join("\0".join(parts).split()).encode()).hexdigest()[:12]


def _spelling(check: object, seen: set[FunctionType]) -> Iterator[str]:
    """A check's source, with the plain values bound into it and what it calls in its own module."""
    if isinstance(check, str | int | float):
        yield repr(check)
    elif isinstance(check, partial):
        yield getattr(check, "__name__", "")
        for part in (check.func, *check.args, *check.keywords.values()):
            yield from _spelling(part, seen)
    elif inspect.ismethod(check):
        yield from _spelling(check.__func__, seen)
    elif isinstance(check, FunctionType):
        if check in seen:
            return
        seen.add(check)
        code = check.__code__
        yield _functions("".join(linecache.getlines(code.co_filename))).get(code.co_firstlineno, code.co_name)
        for cell in check.__closure__ or ():
            yield from _spelling(cell.cell_contents, seen)
        for used in map(check.__globals__.get, _names(code)):
            if not callable(used) or getattr(used, "__module__", None) == check.__module__:
                yield from _spelling(used, seen)
    elif callable(check):
        yield getattr(check, "__qualname__", type(check).__qualname__)
        if isinstance(call := type(check).__call__, FunctionType):
            yield from _spelling(call, seen)


def _names(code: CodeType) -> list[str]:
    inner = (name for part in code.co_consts if isinstance(part, CodeType) for name in _names(part))
    return sorted({*code.co_names, *inner})


@lru_cache(maxsize=64)
def _functions(source: str) -> dict[int, str]:
    """The text of the functions that start on each line."""
    lines, found = source.split("\n"), dict[int, str]()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Lambda | ast.FunctionDef):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            found.setdefault(first, "\n".join(lines[first - 1 : node.end_lineno]))
    return found
