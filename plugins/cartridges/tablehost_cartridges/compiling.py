"""From a rulebook to a cartridge: a model drafts it, and is shown its faults until it passes."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from threading import Event
from typing import Any

from tablehost import Call, Failure, Fault, Model, Refusal, Registry, Text, limits
from tablehost_cartridges.compile_prompt import FORM, prompt_for
from tablehost_cartridges.vetting import vet

STAGE = "compile"
# Room for hundreds of lines in two languages, and no more than widely used models accept as a limit.
_TOKENS = 16_000
_SECONDS = 600
_LINES_A_REPORT = 25

_DRAFTING = Text("Draft {n} of at most {most}: writing", "第 {n} 稿（最多 {most} 稿）：正在撰写")
_GROWING = Text("Draft {n}: {lines} lines so far", "第 {n} 稿：已写 {lines} 行")
_VETTING = Text("Draft {n}: checking it and playing it", "第 {n} 稿：正在检查并试玩")
_FAULTY = Text("Draft {n}: faults found: {count}", "第 {n} 稿：发现 {count} 处问题")
_PASSED = Text("Draft {n}: passed", "第 {n} 稿：通过")
_STOPPED = Text("it was cancelled", "已取消")
_EMPTY = Text("The rulebook is empty. Describe how the game is played.", "规则是空的，请写下游戏的玩法。")


@dataclass(frozen=True)
class Draft:
    """The last text that the model wrote, kept even if it failed. Shelve it only if it `passed`."""

    source: str = ""
    faults: list[Fault] = field(default_factory=list)
    passed: bool = False
    unreached: list[str] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    """Where the model says that it left the rulebook."""
    failure: Text | None = None
    """Why the model gave no further draft. It is among the faults too."""


def model_of(registry: Registry) -> Model | None:
    return next(filter(None, (mind.connect() for mind in registry.minds.values())), None)


def compile_rulebook(
    rulebook: str,
    registry: Registry,
    model: Model,
    progress: Callable[[Text], object] = lambda _: None,
    cancelled: Event | None = None,
) -> Draft:
    """Blocks, for minutes with a real model. Raises Refusal for a rulebook that is empty or too long."""
    limits.RULEBOOK.check(len(rulebook), "rulebook")
    if not (rulebook := rulebook.strip()):
        raise Refusal("empty", _EMPTY, "rulebook")
    cancelled = cancelled or Event()
    draft = Draft()
    for n in range(1, limits.ATTEMPTS.most + 1):
        progress(_DRAFTING.format(n=n, most=limits.ATTEMPTS.most))
        prompt = prompt_for(registry.instruments, rulebook, draft.source, draft.faults)
        call = Call(STAGE, prompt, FORM, _read, heard=_counter(n, progress), cancelled=cancelled)
        try:
            if cancelled.is_set():
                raise Failure(_STOPPED)
            source, changes = model.ask(replace(call, tokens=_TOKENS, seconds=_SECONDS))
        except Failure as failure:
            faults = [*draft.faults, Fault("model", failure.cause.en)]
            return replace(draft, faults=faults, failure=failure.cause)
        progress(_VETTING.format(n=n))
        verdict = vet(source, registry)
        faults = verdict.faults
        if verdict.cartridge and not verdict.report:
            # With no flow there is nothing to play, so any prose at all would pass.
            faults = [Fault("cartridge:1", "give a `flow` and `endings`, so that the device runs the game")]
        draft = Draft(source, faults, not faults, verdict.unreached, changes)
        progress(_FAULTY.format(n=n, count=len(faults)) if faults else _PASSED.format(n=n))
        if draft.passed:
            break
    return draft


def _read(form: dict[str, Any]) -> tuple[str, list[str]]:
    lines = form["cartridge"].strip().splitlines()
    if lines and lines[0].startswith("```"):
        lines = [line for line in lines if not line.startswith("```")]
    if not lines:
        raise ValueError("`cartridge` is empty; give the whole YAML file")
    return "\n".join(lines) + "\n", [str(change) for change in form["changes"] or ()]


def _counter(n: int, progress: Callable[[Text], object]) -> Callable[[dict[str, Any]], None]:
    told = 0

    def heard(form: dict[str, Any]) -> None:
        nonlocal told
        if (lines := str(form.get("cartridge")).count("\n")) >= told + _LINES_A_REPORT:
            progress(_GROWING.format(n=n, lines=(told := lines)))

    return heard
