"""The scoreboard: a page made from the records and from what the plugins declare today."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from tablehost import LANGS, Declaration, Lang, Page, Registry, Text
from tablehost_gates.criteria import CRITERIA, FAILING_BELOW, MET_FROM, RULES, Ground, judge
from tablehost_gates.evidence import RECORD, Conduct, Evidence, Status, declared, overall
from tablehost_gates.exam import results

FILE = Path("docs/scoreboard.md")
MARK = "<!-- Written by `tablehost evidence`. An edit by hand fails `gates`. -->"

_MARKUP = re.compile(r"[\\`*_{}\[\]<>&|~]")
_STATUSES = {
    Status.MET: Text("✅ met", "✅ 达到"),
    Status.PARTLY: Text("🟡 partly", "🟡 部分达到"),
    Status.FAILING: Text("❌ failing", "❌ 未通过"),
    Status.UNMEASURED: Text("⬜ not measured", "⬜ 未测量"),
}
_INTRO = Text(
    "Every status here is computed. `tablehost evidence` runs the checks and records what they found, and "
    "`tablehost evidence --check` fails when a fresh run disagrees. A plugin with no record, or a clause "
    "whose text or check has changed since, is not measured.",
    "这里的每个状态都是算出来的。`tablehost evidence` 运行各项检查并记下结果；重新运行的结果与记录不符时，"
    "`tablehost evidence --check` 会失败。没有记录的插件，以及记录之后改过文字或检查的条款，都算未测量。",
)
_METHOD = Text(
    "*Core* is needed to be done, *live* before a real room relies on it, *world* before wide release.\n\n"
    "The exam's *invariants* must hold with any model, and are checked with a scripted and a hostile one. "
    "*Reaches* depend on a model's judgement, so only a real model's run counts: connect one and run "
    "`tablehost exam --full --record`. They are met from {met} passes in ten, and failing below {failing}.",
    "“核心”是完工的前提，“上线”是真实房间依赖它的前提，“推广”是广泛发布的前提。\n\n"
    "考试的“不变量”换任何模型都必须成立，用脚本模型和恶意模型来检查。“达成率”取决于模型的判断力，"
    "只有真实模型的成绩才算数：连上模型后运行 `tablehost exam --full --record`。"
    "每十次通过 {met} 次及以上算达到，不足 {failing} 次算未通过。",
).format(met=round(MET_FROM * 10), failing=round(FAILING_BELOW * 10))
# Each kind's title, how its clauses are checked, and the rules that hold for every one of its kind.
_KINDS = {
    "instruments": (
        Text("Instruments", "道具"),
        Text(
            "Checked in the conformance kit's trials, which turn every knob and stop at the first breach.",
            "用一致性套件的试玩来检查：逐个调动设置项，遇到第一处违约即停。",
        ),
        Text(
            "Its cards keep to their stages, never strand or leak, and replay.",
            "卡片按阶段推进，不卡住、不泄密，可以重放。",
        ),
    ),
    "cartridges": (
        Text("Cartridges", "卡带"),
        Text(
            "Checked in seeded dry runs, with leavers, silence and restarts.",
            "用固定种子的试运行来检查，其中有人中途离开、有人不作声，服务器也会重启。",
        ),
        Text("Every game ends, and passes its audit.", "每一局都能结束，并通过审计。"),
    ),
    "stages": (
        Text("Persona pipeline", "角色流水线"),
        Text(
            "Checked on every turn of the exam, under the scripted and the hostile model.",
            "在脚本模型和恶意模型参加考试的每个回合上检查。",
        ),
        Text("It keeps to its stages, and never crashes.", "按声明的阶段推进，不会崩溃。"),
    ),
}


def own(registry: Registry, project: Path) -> dict[str, Declaration]:
    """What the project's pyproject.toml registers or, if it names no plugin, all that is installed."""
    path = project / "pyproject.toml"
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    except (OSError, ValueError) as error:
        raise ValueError(f"{path} cannot be read: {error}") from None
    plugins = set(settings.get("project", {}).get("entry-points", {}).get("tablehost", {}).values())
    if not plugins:
        return declared(registry)
    if missing := plugins.difference(registry.origins.values()):
        raise ValueError(
            f"{', '.join(sorted(missing))} is not installed. Run `pip install -e .` in {project}."
        )
    origins = {f"{kind}/{key}": plugin for (kind, key), plugin in registry.origins.items()}
    return {key: item for key, item in declared(registry).items() if origins.get(key) in plugins}


def expected(registry: Registry, project: Path) -> str:
    """What the project's docs/scoreboard.md should hold, given its records. Raises ValueError."""
    page = _page(own(registry, project), Evidence.read(project / RECORD), _exam(project / "docs"), LANGS[0])
    return f"{page}\n{MARK}\n"


def publish(registry: Registry, project: Path) -> None:
    (project / FILE).write_text(expected(registry, project), encoding="utf-8", newline="\n")


def _for_site(registry: Registry, docs: Path, lang: Lang) -> str:
    """Every installed plugin. One that the docs have no record of may have one in the current folder."""
    evidence = Evidence.read(docs / RECORD.relative_to("docs"))
    evidence.plugins = Evidence.read(RECORD).plugins | evidence.plugins
    return _page(declared(registry), evidence, _exam(docs), lang)


PAGE = Page(FILE.stem, _for_site)


def _exam(docs: Path) -> results.Results | None:
    path = docs / results.RECORD.relative_to("docs")
    return results.Results.read(path) if path.exists() else None


def _page(
    plugins: Mapping[str, Declaration], evidence: Evidence, exam: results.Results | None, lang: Lang
) -> str:
    checks: dict[str, Status] = {}
    tables: dict[str, list[str]] = {kind: [] for kind in _KINDS}
    for key, item in plugins.items():
        conduct, kind = evidence.plugins.get(key, Conduct()), key.partition("/")[0]
        rows = [(clause.id, _literal(clause.text[lang]), conduct.of(clause)) for clause in item.contract]
        rows.append((RULES, f"*{_KINDS[kind][2][lang]}*", conduct.rules))
        checks |= {f"{key}/{name}": status for name, _, status in rows}
        head = [Text("Clause", "条款")[lang], _shown(overall(status for _, _, status in rows), lang)]
        tables[kind] += [
            f"### {_literal(item.name[lang])}",
            _table(head, ([text, _shown(status, lang)] for _, text, status in rows)),
        ]
    blocks = [
        Text("# Scoreboard", "# 记分牌")[lang],
        _INTRO[lang],
        *_criteria(evidence, checks, exam, lang),
    ]
    for kind, (title, method, _) in _KINDS.items():
        if tables[kind]:
            blocks += [f"## {title[lang]}", method[lang], *tables[kind]]
    return "\n\n".join(blocks) + "\n"


def _criteria(
    evidence: Evidence, checks: Mapping[str, Status], exam: results.Results | None, lang: Lang
) -> list[str]:
    rows, cited = [], []
    for criterion in CRITERIA:
        status, grounds = judge(criterion, evidence, checks, exam)
        title = f"{criterion.number}. {criterion.text[lang]}"
        rows.append([title, criterion.tier[lang], _shown(status, lang)])
        cited.append("<br>".join([f"**{title}**", *(_cited(ground, lang) for ground in grounds)]))
    heads = [Text("Criterion", "标准"), Text("Tier", "层级"), Text("Status", "状态")]
    return [
        Text("## Criteria", "## 标准")[lang],
        _table([head[lang] for head in heads], rows),
        _METHOD[lang],
        Text("## Evidence", "## 证据")[lang],
        *cited,
    ]


def _cited(ground: Ground, lang: Lang) -> str:
    sign = _STATUSES[ground.status][lang].split()[0]
    return " ".join([sign, _literal(ground.what[lang]), *(f"`{name}`" for name in ground.names)])


def _shown(status: Status, lang: Lang) -> str:
    return _STATUSES[status][lang].replace(" ", "\N{NO-BREAK SPACE}", 1)


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def _literal(text: str) -> str:
    return _MARKUP.sub(lambda match: f"&#{ord(match[0])};", " ".join(text.split()))
