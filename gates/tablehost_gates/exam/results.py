"""What an exam found. The results file and the scoreboard's record both have this shape."""

from math import sqrt
from pathlib import Path
from statistics import NormalDist

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError, model_validator

RECORD = Path("docs/records/exam.json")
_Z = NormalDist().inv_cdf(0.975)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Rate(_Strict):
    passes: NonNegativeInt = 0
    runs: NonNegativeInt = 0

    @model_validator(mode="after")
    def _possible(self) -> "Rate":
        if self.passes > self.runs:
            raise ValueError("there are more passes than runs")
        return self

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(passes=self.passes + other.passes, runs=self.runs + other.runs)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% score interval."""
        if not self.runs:
            return 0, 1
        centre = self.passes + _Z**2 / 2
        half = _Z * sqrt(self.passes * (self.runs - self.passes) / self.runs + _Z**2 / 4)
        return max(0, (centre - half) / (self.runs + _Z**2)), min(1, (centre + half) / (self.runs + _Z**2))


class Broken(_Strict):
    """An invariant that did not hold in one run."""

    invariant: str
    lang: str
    run: int
    cause: str


class Score(_Strict):
    """One scenario, over all of its runs."""

    criteria: list[int]
    """The scoreboard's criteria that it is evidence for."""
    runs: NonNegativeInt = 0
    failures: list[Broken] = Field(default_factory=list)
    reaches: dict[str, Rate] = Field(default_factory=dict)
    """By kind of reach. They say something about a model only if the results are `real`."""
    troubled: NonNegativeInt = 0
    """The runs in which a model call failed."""
    digest: str = ""
    """Of the scenario's content: scores of different versions are not compared."""


class Results(_Strict):
    model: str
    real: bool
    """A configured model sat it, not a scripted or hostile one."""
    seed: int = 0
    planned: NonNegativeInt = 0
    """How many runs were to be made in all."""
    scenarios: dict[str, Score] = Field(default_factory=dict)
    troubles: dict[str, int] = Field(default_factory=dict)
    """How many calls failed, by cause."""
    calls: NonNegativeInt = 0
    tokens_in: NonNegativeInt = 0
    tokens_out: NonNegativeInt = 0

    @property
    def runs(self) -> int:
        return sum(score.runs for score in self.scenarios.values())

    @property
    def complete(self) -> bool:
        return self.runs == self.planned

    @property
    def sound(self) -> bool:
        return not any(score.failures for score in self.scenarios.values())

    def reach(self, criterion: int | None = None, kind: str | None = None) -> Rate:
        """The reaches of a criterion's scenarios, or of one kind, added up."""
        scores = (s for s in self.scenarios.values() if criterion is None or criterion in s.criteria)
        return sum((rate for s in scores for k, rate in s.reaches.items() if kind in (None, k)), Rate())

    def save(self, path: Path) -> None:
        """Whole or not at all, since it is written again after every run."""
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f"{path.name}.part")
        draft.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")
        draft.replace(path)

    @classmethod
    def read(cls, path: Path) -> "Results":
        """Raises ValueError, naming the file and the cause."""
        try:
            return cls.model_validate_json(path.read_text(encoding="utf-8-sig"))
        except ValidationError as error:
            first = error.errors()[0]
            cause = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
        except (OSError, UnicodeDecodeError) as error:
            cause = str(error)
        raise ValueError(f"{path} does not hold an exam's results: {cause}")
