"""What a persona is told of the instruments and the shelf, from their declarations."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from tablehost import Cartridge, Declaration, Field, Lang, Registry, Text, fields_of, limits

_HOW = Text(
    "Arming an instrument puts a card on the table, and the server then runs it. A null knob keeps its "
    "default. Name seats by nickname; “everyone” means the people, so list a persona to include it. "
    "`title` is what the card is about, and open cards of one kind need different ones. "
    "`audience` hides a card from all but you and those listed; leave it null unless that is wanted.\n"
    "`close` stops a card's input, `reveal` publishes what it holds, and `away` takes it off the table. "
    "Their `target` is a handle copied exactly from the table, and the card's `can` says which you may use.",
    "启用（arm）一件道具，就是在桌上放一张卡片，之后由服务器执行。设置项填 null 即用默认值。"
    "座位一律写昵称；“所有人”只指真人，要让角色参加须写上它的名字。"
    "`title` 是卡片的主题，同类卡片同时进行时标题必须不同。"
    "`audience` 让卡片只有你和所列的人可见，没有这个需要就填 null。\n"
    "`close` 停止接收输入，`reveal` 公布卡片里的内容，`away` 把卡片收起。"
    "它们的 `target` 是照抄自桌面的卡片编号，不要翻译；卡片的 `can` 列出你能用哪几个。",
)
_LOAD = Text(
    "`load` opens a game's lobby; the game then deals and counts by itself, so arm nothing for it. "
    "Give only the dials that were asked for. With `host` null, you host.",
    "`load` 打开游戏的等候室；发牌、计票都由游戏自己完成，不要另外启用道具。"
    "只填有人要求的选项（dials）。`host` 填 null 即由你主持。",
)
_INSTRUMENTS = Text("Instruments", "道具")
_SHARED = Text("True of several", "多处通用")
_SHELF = Text("Games", "游戏")
_SYNONYMS = Text("What people may call them (for recognising only)", "别人可能用的叫法（仅供辨认）")
_CONTRACT = Text("Guarantees:", "保证：")
_REQUIRED = Text("required", "必填")
_SIZE = Text("{least}–{most} players, {minutes} min", "{least}–{most} 人，{minutes} 分钟")

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])(?![”）])")
# A hint on how to type a list into a box. A model gives an array.
_TYPING = re.compile(r"One a line(, with \| between cells)?\.|每行一[项个]。|每行一[行条].*\|.*")
_CAPS = (limits.ITEMS.most, limits.SECONDS.most)

# A row of the manual: whom it is about, how it starts, and its sentences.
Row = tuple[str, str, list[str]]


def manual(registry: Registry, lang: Lang) -> str:
    """All that is needed to fill the act form. A sentence that several declarations share is said once."""
    rows: list[Row] = []
    for kind, instrument in registry.instruments.items():
        about = _sentences((instrument.summary, instrument.use, *instrument.neighbours.values()), lang)
        clauses = _sentences((clause.text for clause in instrument.contract), lang)
        rows += [(kind, f"\n### {_named(instrument, lang)}\n", about), (kind, _CONTRACT[lang], clauses)]
        rows += [_knob(kind, field, lang) for field in fields_of(instrument.knobs)]
    games: list[Row] = []
    for game in registry.cartridges.values():
        games.append((game.id, f"\n### {_game(game, lang)}\n", _sentences([game.summary], lang)))
        games += [_knob(game.id, dial, lang) for dial in game.dials]
    places: dict[str, list[str]] = defaultdict(list)
    for place, _, sentences in (*rows, *games):
        for sentence in sentences:
            places[sentence].append(place)
    shared: dict[str, list[str]] = defaultdict(list)
    for sentence, where in places.items():
        if len(where) > 1:
            shared[", ".join(dict.fromkeys(where))].append(sentence)

    def written(some: list[Row]) -> str:
        kept = ((start, [s for s in sentences if len(places[s]) == 1]) for _, start, sentences in some)
        lines = (
            " ".join((start, *own)).removesuffix(";")
            for start, own in kept
            if own or start != _CONTRACT[lang]
        )
        return "\n".join(lines).replace("\n ", "\n")

    return _blocks(
        {
            _INSTRUMENTS: f"{_HOW[lang]}\n{written(rows)}",
            _SHELF: f"{_LOAD[lang]}\n{written(games)}" if games else "",
            _SHARED: "\n".join(f"- {where}: {' '.join(sentences)}" for where, sentences in shared.items()),
            _SYNONYMS: _synonyms(registry),
        },
        lang,
    )


def names(registry: Registry, lang: Lang) -> str:
    """Enough to recognise a wish for an instrument or a game, and to call it by its name."""
    instruments = (f"- {_named(i, lang)}: {i.summary[lang]}" for i in registry.instruments.values())
    games = (f"- {_game(game, lang)}" for game in registry.cartridges.values())
    return _blocks(
        {_INSTRUMENTS: "\n".join(instruments), _SHELF: "\n".join(games), _SYNONYMS: _synonyms(registry)}, lang
    )


def _blocks(parts: Mapping[Text, str], lang: Lang) -> str:
    return "\n\n".join(f"## {head[lang]}\n{body}" for head, body in parts.items() if body)


def _named(declared: Declaration, lang: Lang) -> str:
    name = declared.name[lang]
    return declared.id if name.casefold() == declared.id else f"{declared.id} ({name})"


def _game(game: Cartridge, lang: Lang) -> str:
    size = _SIZE.format(least=game.players[0], most=game.players[1], minutes=game.minutes)
    return f"{_named(game, lang)} · {size[lang]}"


def _synonyms(registry: Registry) -> str:
    declared = (*registry.instruments.values(), *registry.cartridges.values())
    return "\n".join(f"- {', '.join(d.synonyms)} → {d.id}" for d in declared if d.synonyms)


def _sentences(texts: Iterable[Text | None], lang: Lang) -> list[str]:
    return [s for text in texts if text for s in _SENTENCE_END.split(text[lang].strip()) if s]


def _knob(owner: str, field: Field, lang: Lang) -> Row:
    notes = [_REQUIRED[lang]] if field.required and field.default is None else []
    if field.default not in (None, "", []):
        notes.append(f"= {str(field.default).lower() if field.kind == 'flag' else field.default}")
    if field.kind == "number" and None not in (field.least, field.most) and field.most not in _CAPS:
        notes.append(f"{field.least}–{field.most}")
    start = f"- {field.name}{' (' + ', '.join(notes) + ')' if notes else ''}: {field.label[lang]}"
    sentences = [s for s in _sentences([field.hint], lang) if not _TYPING.fullmatch(s)]
    if field.choices:
        legend = (
            c.value + (f" = {c.label[lang]}" if c.label[lang] != c.value else "") for c in field.choices
        )
        sentences.append(f"[{' | '.join(legend)}]")
    return f"{owner}.{field.name}", f"{start};", sentences
