"""The budget gate: no model request grows unnoticed."""

from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from tablehost import Case, Finding, Gate, Registry, Text
from tablehost_gates.request_cases import asking, rewording
from tablehost_gates.survey import Asked, descriptions, survey

DESCRIPTION = 1_024
"""In characters. Past it, some providers cut a description and others refuse the request."""
CEILINGS = {"floor": 1_600, "prop": 5_500, "act": 30_000, "speech": 11_000, "answer": 6_000}
"""A stage's whole request in the survey, in UTF-8 bytes, which follow tokens in both languages.

Each is up to a fifth above the largest with Tablehost's own plugins.
"""
OTHER_STAGES = 30_000
ALLOWANCE = 8_000
"""Added to every ceiling for each instrument, cartridge or stage that another package installs."""


def _budget(registry: Registry, project: Path) -> Iterator[Finding]:
    long: dict[str, Asked] = {}
    largest: dict[tuple[str, str], Asked] = {}
    for asked in survey(registry):
        long |= {d: asked for d in descriptions(asked.whole.schema) if len(d) > DESCRIPTION and d not in long}
        key = asked.stage, asked.lang
        largest[key] = max(largest.get(key, asked), asked, key=_size)
    for text, asked in long.items():
        rule = f"the description “{text[:40]}…” has {len(text):,} characters, and the most is {DESCRIPTION:,}"
        yield Finding(asked.place, rule, "Shorten it, or move part of it into the prompt.")
    added = ALLOWANCE * _newcomers(registry)
    for asked in largest.values():
        if (size := _size(asked)) > (ceiling := CEILINGS.get(asked.stage, OTHER_STAGES) + added):
            yield Finding(
                asked.place,
                f"the whole request is {size:,} bytes, over its ceiling of {ceiling:,}",
                "Cut its prompt or its schema; Tablehost's own ceilings are in tablehost_gates/budget.py.",
            )


def _size(asked: Asked) -> int:
    return len(asked.whole.text.encode())


def _newcomers(registry: Registry) -> int:
    own = {point.value for point in distribution("tablehost").entry_points}
    kinds = ("instruments", "cartridges", "stages")
    return sum(kind in kinds and plugin not in own for (kind, _), plugin in registry.origins.items())


def _cases() -> list[Case]:
    prompt = Text("Judge the mood.", "请判断气氛。")
    return [
        asking("a long description", "has 1,025 characters", prompt, "x" * 1_025),
        asking("a huge prompt in Chinese alone", "request `planted` (zh)", Text(prompt.en, "长" * 300_000)),
        rewording("a prompt that grew", "request `floor` (en)", "Who replies?", "Who replies? " * 60_000),
        asking("a description of 1,024 Chinese characters", None, prompt, "长" * 1_024),
    ]


BUDGET = Gate(
    "budget",
    Text(
        "No description exceeds 1,024 characters, and no whole model request its ceiling.",
        "字段说明不超过 1,024 个字符，每个完整的模型请求不超过各自的上限。",
    ),
    _budget,
    _cases,
)
