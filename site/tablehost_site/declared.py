"""The pages made of declarations: one for each, the glossary and the contracts."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from tablehost import (
    LANGS,
    Cartridge,
    Clause,
    Declaration,
    Field,
    Instrument,
    Knobs,
    Lang,
    Registry,
    Text,
    common_exits,
    diagram,
    fields_of,
)
from tablehost_site.markup import (
    blocks,
    code,
    docstring,
    facts,
    literal,
    paragraphs,
    section,
    series,
    table,
    titled,
    value,
)
from tablehost_site.samples import Samples, knobs_of

KINDS = {
    "instruments": Text("Instruments", "道具"),
    "cartridges": Text("Cartridges", "卡带"),
    "stages": Text("Persona pipeline", "角色流水线"),
}
"""Each kind of declaration, by its name in the registry, which is also the folder of its pages."""

_NEAR = 6
"""How many stages a page shows on each side of its own. The overview has them all."""
_NAMES = {"en": Text("English", "英文名"), "zh": Text("Chinese", "中文名")}
_SYNONYMS = Text("Also found as", "可搜索的别名")


def glossary(registry: Registry, lang: Lang) -> str:
    def row(kind: str, declared: Declaration) -> list[str]:
        words = {
            _SYNONYMS: series(map(literal, declared.synonyms), lang),
            Text("Never called", "停用的叫法"): series(map(literal, declared.retired), lang),
        }
        return [
            f"{link(kind, declared, lang)}<br>{_other_names(declared, lang)}",
            f"{literal(declared.summary[lang])}<br>{facts(words, lang)}",
        ]

    heads = [Text("Name", "名称"), Text("What it is", "简介")]
    return blocks(
        Text("# Glossary", "# 术语表")[lang],
        Text(
            "Each thing has one id, one English name and one Chinese name. Synonyms only help you find it.",
            "每样东西只有一个 id、一个英文名和一个中文名。别名只用来帮你找到它。",
        )[lang],
        *(
            section(titled(title, lang), table(lang, heads, (row(kind, d) for d in all_of(registry, kind))))
            for kind, title in KINDS.items()
        ),
    )


def contracts(registry: Registry, lang: Lang) -> str:
    def entry(kind: str, declared: Declaration) -> str:
        title = f"### {link(kind, declared, lang)} {{#{declared.id}}}"
        return blocks(title, _contract(declared, lang), _neighbours(registry, declared, lang))

    return blocks(
        Text("# Contracts", "# 契约")[lang],
        Text(
            "What each installed plugin promises, clause by clause, with the check that holds it to each.",
            "已安装的每个插件承诺了什么，逐条列出，并附上每一条背后的检查。",
        )[lang],
        *(
            section(titled(title, lang), *(entry(kind, declared) for declared in all_of(registry, kind)))
            for kind, title in KINDS.items()
        ),
    )


def all_of(registry: Registry, kind: str) -> list[Declaration]:
    """The stages in the order that they run, and other kinds by id."""
    found: Mapping[str, Declaration] = getattr(registry, kind)
    return [found[key] for key in (found if kind == "stages" else sorted(found))]


def path_of(kind: str, declared: Declaration) -> str:
    # A folder's index is its overview, and no id has a hyphen.
    return f"{kind}/{'index-' if declared.id == 'index' else declared.id}.md"


def link(kind: str, declared: Declaration, lang: Lang, root: str = "../") -> str:
    return f"[{literal(declared.name[lang])}]({root}{path_of(kind, declared)})"


def size(cartridge: Cartridge) -> Text:
    least, most = cartridge.players
    players = Text("{least} to {most} players", "{least} 至 {most} 人")
    if least == most:
        players = Text("{most} player" if most == 1 else "{most} players", "{most} 人")
    return Text("{players} · about {minutes} minutes{model}", "{players} · 约 {minutes} 分钟{model}").format(
        players=players.format(least=least, most=most),
        minutes=cartridge.minutes,
        model=Text(" · needs a model", " · 需要模型") if cartridge.needs_model else "",
    )


def _other_names(declared: Declaration, lang: Lang) -> str:
    others = [declared.name[other] for other in LANGS if declared.name[other] != declared.name[lang]]
    return " ".join([*map(literal, others), code(declared.id)])


def page(registry: Registry, kind: str, declared: Declaration, samples: Samples, lang: Lang) -> str:
    about = {
        Text("id", "标识"): code(declared.id),
        **{_NAMES[other]: literal(declared.name[other]) for other in LANGS if other != lang},
        _SYNONYMS: series(map(literal, declared.synonyms), lang),
        Text("Plugin", "所属插件"): code(registry.origins[kind, declared.id]),
    }
    if isinstance(declared, Instrument):
        own = _instrument(declared, samples, lang)
    elif isinstance(declared, Cartridge):
        own = _cartridge(declared, samples, lang)
    else:
        own = _stage(registry, declared, lang)
    return blocks(
        f"# {literal(declared.name[lang])}",
        literal(declared.summary[lang]),
        facts(about, lang),
        *own,
        section(titled(Text("Contract", "契约"), lang), _contract(declared, lang)),
        section(titled(Text("Neighbours", "与相近者的区别"), lang), _neighbours(registry, declared, lang)),
    )


def _instrument(instrument: Instrument[Any, Any, Any], samples: Samples, lang: Lang) -> list[str]:
    knobs: type[Knobs] = instrument.knobs
    actions = [
        blocks(
            f"### {literal(action.label[lang])} {code(name)} {{#action-{name}}}",
            _fields(fields_of(action), lang),
        )
        for name, action in instrument.actions.items()
    ]
    move = {"do": "arm", "kind": instrument.id, "knobs": knobs_of(instrument, lang)}
    # JSON has no raw line break inside a string, so no sample can end the fence.
    sample = f"```json\n{json.dumps(move, ensure_ascii=False, indent=2, default=str)}\n```"
    return [
        samples.cards(instrument),
        section(titled(Text("When to use it", "何时使用"), lang), literal((instrument.use or Text())[lang])),
        section(titled(Text("Knobs", "设置项"), lang), _fields(fields_of(knobs), lang)),
        section(titled(Text("A typical move", "示例操作"), lang), sample if instrument.sample else ""),
        section(titled(Text("Actions", "动作"), lang), *actions),
        _stages(instrument, lang),
    ]


def _cartridge(cartridge: Cartridge, samples: Samples, lang: Lang) -> list[str]:
    game = samples.game(cartridge)
    how = Text(
        "One whole game as the first player saw it, with stock lines and every move made by chance.",
        "从第一位玩家的视角看到的完整一局。主持用的是固定台词，每一步都是随机走的。",
    )
    none = Text("It has no flow that can be played by chance.", "它没有可以随机走完的固定流程。")
    return [
        section(
            titled(Text("Rules", "规则"), lang), size(cartridge)[lang], paragraphs(cartridge.rules[lang])
        ),
        section(titled(Text("Dials", "可调规则"), lang), _fields(cartridge.dials, lang)),
        section(titled(Text("Phases", "阶段"), lang), _course(cartridge, cartridge.phase_names, lang)),
        section(titled(Text("A sample game", "示例对局"), lang), (how if game else none)[lang], game),
    ]


def _stage(registry: Registry, stage: Declaration, lang: Lang) -> list[str]:
    place = list(registry.stages).index(stage.id)
    near = list(registry.stages.values())[max(0, place - _NEAR) : place + _NEAR + 1]
    steps = (
        f'1. <b aria-current="step">{literal(other.name[lang])}</b>'
        if other is stage
        else f"1. {link('stages', other, lang)}"
        for other in near
    )
    title = titled(Text("Place in the pipeline", "在流水线中的位置"), lang)
    return [section(title, '<div class="pipeline"></div>', "\n".join(steps)), _stages(stage, lang)]


def _stages(declared: Declaration, lang: Lang) -> str:
    return section(titled(Text("Stages", "阶段"), lang), _course(declared, {}, lang))


def _course(declared: Declaration, names: Mapping[str, Text], lang: Lang) -> str:
    """The diagram, and in words the arrows that it draws as one."""
    stages = declared.stages
    label = {stage: names.get(stage, Text(stage))[lang] for stage in stages}

    def note(end: str) -> str:
        others = [label[stage] for stage, nexts in stages.items() if nexts and end not in nexts]
        wording = Text("“{end}” may follow anything in the frame.", "框内任一阶段之后都可能“{end}”。")
        if others:
            wording = Text(
                "“{end}” may follow anything in the frame but {others}.",
                "除{others}外，框内任一阶段之后都可能“{end}”。",
            )
        return literal(wording.format(end=label[end], others=series(others, lang))[lang])

    return blocks(diagram(stages, label), " ".join(map(note, common_exits(stages))))


def _contract(declared: Declaration, lang: Lang) -> str:
    checked = Text("Checked by", "检查：")[lang]
    return "\n".join(
        f'1. {literal(clause.text[lang])}<small class="check">{checked} {_check(clause)}</small>'
        for clause in declared.contract
    )


def _check(clause: Clause) -> str:
    """Where the check is written. A `partial` of a shared function can set `__name__` to say more."""
    check: Any = clause.check
    while isinstance(check, partial):
        if hasattr(check, "__name__"):
            return code(check.__name__)
        check = check.func
    named = check if hasattr(check, "__qualname__") else type(check)
    if named.__name__ == "<lambda>":
        return code(f"{named.__module__}:{named.__code__.co_firstlineno}")
    name = named.__qualname__.partition(".<locals>")[0]
    path = code(f"{named.__module__}.{name}").replace(".", ".<wbr>")
    return f"{path} {docstring(named)}".rstrip()


def _neighbours(registry: Registry, declared: Declaration, lang: Lang) -> str:
    def name(key: str) -> str:
        kind = next((kind for kind in KINDS if (kind, key) in registry.origins), None)
        if kind is None:
            return code(key) + Text(" (not installed)", "（未安装）")[lang]
        return link(kind, getattr(registry, kind)[key], lang)

    heads = [Text("Compared with", "相比"), Text("The difference", "区别")]
    return table(lang, heads, ([name(key), literal(text[lang])] for key, text in declared.neighbours.items()))


def _fields(fields: Sequence[Field], lang: Lang) -> str:
    def row(field: Field) -> list[str]:
        hint = f"<br><small>{literal(field.hint[lang])}</small>" if field.hint else ""
        return [
            f"{code(field.name)}<br>{literal(field.label[lang])}{hint}",
            _takes(field, lang),
            value(field.default) or (Text("required", "必填")[lang] if field.required else ""),
        ]

    return table(
        lang, [Text("Name", "名称"), Text("Takes", "取值"), Text("Default", "默认")], map(row, fields)
    )


def _takes(field: Field, lang: Lang) -> str:
    if field.choices:
        several = [Text("any of:", "可多选：")[lang]] if field.kind == "choices" else []
        return "<br>".join(several + [f"{code(c.value)} {literal(c.label[lang])}" for c in field.choices])
    match field.kind:
        case "flag":
            return series([code("true"), code("false")], lang)
        case "number":
            what, unit = Text("a whole number", "整数"), Text()
        case "text" | "prose":
            what, unit = Text("text", "文字"), Text(" characters", " 字")
        case "seats":
            what, unit = Text("seats", "座位"), Text()
        case "grid":
            what, unit = Text("a table", "表格"), Text(" rows", " 行")
        case _:
            what, unit = Text("a list", "列表"), Text(" items", " 项")
    match field.least, field.most:
        case None, None:
            return what[lang]
        case _, None:
            wording = Text("{what}, at least {least:,}{unit}", "{what}，至少 {least:,}{unit}")
        case None, _:
            wording = Text("{what}, up to {most:,}{unit}", "{what}，最多 {most:,}{unit}")
        case _:
            wording = Text("{what}, {least:,} to {most:,}{unit}", "{what}，{least:,} 至 {most:,}{unit}")
    return wording.format(what=what, unit=unit, least=field.least, most=field.most)[lang]
