"""The figures gate: each published measurement is a copy of one recorded source."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from tablehost import Case, Finding, Gate, Registry, Text
from tablehost_gates.pages import Page, pages

RECORDS = Path("docs/records/figures")
COPY = re.compile(r"<!--\s*figure\s+(?P<key>[^\s>]+?)\s*-->(?P<shown>[^<]*)<!--\s*/\s*-->")
_OPENING = re.compile(r"<!--\s*figure\b")
_MEASURING = re.compile(r"speed|performance|benchmark|measure|figures|速度|性能|实测|测量|基准", re.I)
_MEASUREMENT = re.compile(
    r"(?<![A-Za-z0-9.,_/-])\d+(?:[.,]\d+)*\s?(?:"
    r"(?:[mµn]?s|(?:milli)?seconds?|[kKMG]i?B|bytes|x|times (?:faster|slower|as|more|less))(?![A-Za-z0-9])"
    r"|[%％倍]|×(?!\s?\d)|[毫微]?秒|字节|(?:[A-Za-z-]+ ){0,5}(?:a|per) second\b|[a-z]*/s\b)"
    r"|每秒约?\s?\d+"
)
_SETTING = re.compile(
    r"\b(?:limit|default(?! settings)|target|at most)|上限|限制|默认(?!设置)|目标|最多", re.I
)
_SENTENCE_END = re.compile(r"[.;!?](?:\s|$)|[。；！？]")
_LINK_TARGET = re.compile(r"\]\([^)\s]*\)")


def _run(registry: Registry, project: Path) -> Iterator[Finding]:
    shown: dict[str, str] = {}
    for path in sorted((project / RECORDS).glob("*.json")):
        try:
            figures = json.loads(path.read_bytes())["figures"]
            shown |= {f"{path.stem}.{key}": figure["shown"] for key, figure in figures.items()}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            place = (RECORDS / path.name).as_posix()
            yield Finding(place, f"this is not a record of figures: {error!r}", "Record it again.")
    for page in pages(project):
        yield from _copies(page, shown)
        yield from _unmarked(page)


def _copies(page: Page, shown: dict[str, str]) -> Iterator[Finding]:
    for number, line in enumerate(page.prose, 1):
        place, copies = f"{page.name}:{number}", COPY.findall(line)
        if len(copies) < len(_OPENING.findall(line)):
            yield Finding(place, "a figure's mark is not closed", "End it with <!--/--> on the same line.")
        for key, copy in copies:
            if key not in shown:
                fix = f"Record it in {RECORDS.as_posix()}/{key.partition('.')[0]}.json, or correct the key."
                yield Finding(place, f"no record holds the figure `{key}`", fix)
            elif copy != shown[key]:
                rule = f"`{key}` reads “{copy}”, and its record says “{shown[key]}”"
                yield Finding(place, rule, f"Write “{shown[key]}”, or record the figure again.")


def _unmarked(page: Page) -> Iterator[Finding]:
    whole = page.name.startswith("README") or _MEASURING.search(Path(page.name).stem)
    section: int | None = None
    columns: list[str] = []
    for number, line in enumerate(page.prose, 1):
        level, heading = page.headings.get(number, (0, ""))
        if level and (section is None or level <= section):
            section = level if _MEASURING.search(heading) else None
        cells = _LINK_TARGET.sub("]", COPY.sub("", line)).split("|")
        columns = (columns or cells) if line.lstrip().startswith("|") else []
        if not (whole or section):
            continue
        for n, cell in enumerate(cells):
            if n < len(columns) and _SETTING.search(columns[n]):
                continue
            for sentence in _SENTENCE_END.split(cell):
                for found in () if _SETTING.search(sentence) else _MEASUREMENT.findall(sentence):
                    fix = "Record it and write <!--figure NAME.key-->…<!--/-->, or say that it is a limit."
                    yield Finding(f"{page.name}:{number}", f"“{found}” comes from no record", fix)


def _cases() -> Iterator[Case]:
    record = '{"command": "bench", "machine": "a", "figures": {"p50": {"value": 4.2, "shown": "4 ms"}}}'

    def case(name: str, finds: str | None, text: str, page: str = "README.md") -> Case:
        return Case(name, finds, {"docs/records/figures/taps.json": record, page: text})

    stale = "README.md:1: `taps.p50` reads “3 ms”, and its record says “4 ms”"
    yield case("a stale copy", stale, "A tap takes <!--figure taps.p50-->3 ms<!--/-->.")
    yield case("an unknown key", "no record holds the figure `taps.p9`", "In <!--figure taps.p9-->4<!--/-->")
    yield case("an open mark", "mark is not closed", "In <!--figure taps.p50-->4")
    yield case("a bare time", "“4 ms” comes from no record", "A tap takes 4 ms.")
    yield case("a bare rate", "“130 games a second”", "## Speed\n### Dry\n130 games a second", "docs/a.md")
    yield case("a bare share in Chinese", "“93%”", "缓存命中93%。", "docs/zh/performance.md")
    yield case("a true copy", None, "\ufeffA tap takes <!--figure taps.p50-->4 ms<!--/-->.\r\n")
    yield case("limits", None, "The default is 30 s.\n\n| A | Target |\n|-|-|\n| Tap | 5 ms |")
    yield case("code", None, "`<!--figure NAME.key-->5 ms<!--/-->`\n\n```\nok in 0.4 s\n```")
    yield case("another section", None, "## Speed\n## Lobby\nIt closes after 30 s.", "docs/a.md")


FIGURES = Gate(
    "figures",
    Text(
        "Every measurement in the README and the docs is a copy of a recorded figure, and agrees with it.",
        "README 和文档里的每个实测数字都抄自记录，并且与记录一致。",
    ),
    _run,
    _cases,
)
