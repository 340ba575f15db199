"""The pages that show a whole kind at a glance: the toolbox, the shelf, the pipeline and the cast."""

from html import escape

from tablehost import Cartridge, Lang, Persona, Registry, Text
from tablehost_site.declared import KINDS, all_of, link, size
from tablehost_site.markup import blocks, code, facts, literal, section, series

_UNSEARCHED = "---\nsearch: {exclude: true}\n---"
"""An overview only repeats its pages, and would outrank them."""
_OPENINGS = {
    "instruments": Text(
        "An instrument puts a card on the table. The room runs it, so nobody has to trust the host's count.",
        "道具会在桌上放一张卡片。它由房间执行，结果不必依赖主持人。",
    ),
    "cartridges": Text(
        "A cartridge is a game or a gathering, written as one file.",
        "卡带就是一个游戏或一场活动，写在一个文件里。",
    ),
    "stages": Text(
        "Each turn of a persona passes through these stages, in this order.",
        "角色的每一轮发言都依次经过这些环节。",
    ),
}


def overview(registry: Registry, kind: str, lang: Lang) -> str:
    return blocks(
        _UNSEARCHED, f"# {KINDS[kind][lang]}", _OPENINGS[kind][lang], tiles(registry, kind, lang, "../")
    )


def tiles(registry: Registry, kind: str, lang: Lang, root: str) -> str:
    items = (
        f"1. {link(kind, d, lang, root)}<span>{literal(d.summary[lang])}</span>"
        + (f"<small>{size(d)[lang]}</small>" if isinstance(d, Cartridge) else "")
        for d in all_of(registry, kind)
    )
    return blocks(f'<div class="tiles tiles--{kind}"></div>', "\n".join(items))


def cast(registry: Registry, lang: Lang) -> str:
    return blocks(
        Text("# The cast", "# 角色阵容")[lang],
        Text(
            "The personas that a room can invite, once a model is connected.",
            "接入模型后，房间可以邀请这些角色。",
        )[lang],
        *(_persona(persona, lang) for persona in registry.personas.values()),
    )


def _persona(persona: Persona, lang: Lang) -> str:
    yes, no = Text("yes", "是")[lang], Text("no", "否")[lang]
    anchor = "".join(letter if letter.isalnum() else "-" for letter in persona.id)
    return section(
        f"{literal(f'{persona.emblem} {persona.name[lang]}')} {{#{anchor}}}",
        literal(persona.summary[lang]),
        facts(
            {
                Text("id", "标识"): code(persona.id),
                Text("Tags", "标签"): series(map(literal, persona.tags), lang),
                Text("Runs the table", "可主持"): yes if persona.facilitates else no,
                Text("Made by", "作者"): literal(persona.credit),
            },
            lang,
        ),
        f"<details><summary>{Text('What the model is told', '给模型的设定')[lang]}</summary>"
        f"<p>{escape(persona.character[lang])}</p><p>{escape(persona.manner[lang])}</p></details>",
    )
