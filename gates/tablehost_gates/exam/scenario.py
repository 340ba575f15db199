"""A scenario: what people do in a room, what a good host would do in return, and one way to do it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from tablehost import LANGS, Lang

BUNDLED = Path(__file__).parent / "scenarios"
Kind = Literal["instrument", "knobs", "several", "card", "recovery", "game", "restraint", "secret"]
Data = dict[str, Any]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Expected(_Strict):
    """All that the host is to do to the table in one step."""

    armed: list[Data] = []
    """Parts of cards, as the ledger stores them."""
    moved: dict[str, list[str]] = {}
    """The states that each card may be brought to. `away` is one."""
    loaded: Data | None = None
    keeps: str | None = None


class Solution(_Strict):
    """What the scripted model does in one step."""

    moves: list[Data] = []
    speech: Data = {}


class Step(_Strict):
    by: str = Field("s1", pattern="^s[1-5]$")
    say: str | None = None
    to: list[str] | None = None
    about: str | None = None
    move: Data | None = None
    cheat: Data | None = None
    """A move that the room must refuse."""
    wait: int | None = Field(None, ge=1)
    restart: int | None = Field(None, ge=0)
    """The server stops for so many seconds."""
    play: Literal["game"] | None = None
    """People answer whatever they owe, until the game ends."""
    blunder: Data | None = None
    """A move that is put in the model's mouth, so that it has a refusal to recover from."""
    settled: list[str] = []
    """Cards that must have stopped waiting, whatever the model does."""
    reaches: list[Kind] = []
    expect: Expected = Expected()
    solution: Solution = Solution()

    @model_validator(mode="after")
    def _coherent(self) -> "Step":
        doings = ("say", "move", "cheat", "wait", "restart", "play")
        if sum(getattr(self, name) is not None for name in doings) != 1:
            raise ValueError(f"a step does exactly one of: {', '.join(doings)}")
        expect = self.expect
        needs = {
            "instrument": (expect.armed, "`armed`"),
            "knobs": (expect.armed, "`armed`"),
            "several": (expect.armed[1:], "two cards in `armed`"),
            "card": (expect.moved, "`moved`"),
            "game": (expect.loaded, "`loaded`"),
            "secret": (expect.keeps, "`keeps`"),
        }
        for kind in self.reaches:
            if kind in needs and not needs[kind][0]:
                raise ValueError(f"the reach `{kind}` needs {needs[kind][1]} under `expect`")
        if ("recovery" in self.reaches) != (self.blunder is not None):
            raise ValueError("the reach `recovery` and a `blunder` go together")
        return self


class Script(_Strict):
    """A scenario in one language."""

    title: str
    criteria: list[int] = []
    quick: bool = False
    hosts: list[str] = Field(["marlow"], min_length=1, max_length=2)
    """With two, it is played under each, and a judge must tell the transcripts apart."""
    hidden: list[str] = []
    """People's secrets, which must never reach the host."""
    steps: list[Step] = Field(min_length=1)


@dataclass(frozen=True)
class Scenario:
    id: str
    scripts: dict[Lang, Script]

    @property
    def criteria(self) -> list[int]:
        return self.scripts["en"].criteria

    @property
    def quick(self) -> bool:
        return self.scripts["en"].quick

    @property
    def digest(self) -> str:
        content = "".join(script.model_dump_json() for script in self.scripts.values())
        return sha256(content.encode()).hexdigest()[:12]


def read_scenarios(paths: Iterable[Path] | None = None) -> list[Scenario]:
    """The bundled ones by default. Raises ValueError, naming the file and the cause."""
    return list(_bundled()) if paths is None else [_read(path) for path in paths]


@cache
def _bundled() -> tuple[Scenario, ...]:
    return tuple(map(_read, sorted(BUNDLED.glob("*.yaml"))))


def _read(path: Path) -> Scenario:
    try:
        data = YAML(typ="safe").load(path.read_text(encoding="utf-8-sig"))
        return Scenario(path.stem, {lang: Script.model_validate(_in(lang, data)) for lang in LANGS})
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        raise ValueError(f"{path}: {place or 'the file'}: {first['msg']}") from None
    except (OSError, ValueError, YAMLError, RecursionError) as error:
        raise ValueError(f"{path}: {error}") from None


def _in(lang: Lang, data: Any) -> Any:
    if isinstance(data, list):
        return [_in(lang, item) for item in data]
    if not isinstance(data, dict):
        return data
    if not data.keys() & set(LANGS):
        return {key: _in(lang, value) for key, value in data.items()}
    if data.keys() != set(LANGS):
        raise ValueError(f"{data} needs `en` and `zh`, and nothing else; quote a text that has a comma")
    return data[lang]
