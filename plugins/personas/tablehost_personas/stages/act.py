"""The act stage: forms become ordinary moves, and what the room answers becomes news."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import MappingProxyType
from typing import Any

from tablehost import Answer, Call, Clause, Failure, Lang, PersonaTurn, Prompt, Stage, Text
from tablehost_personas.forms import act_form
from tablehost_personas.game import flowing
from tablehost_personas.leaks import leaks
from tablehost_personas.manual import manual
from tablehost_personas.options import without_options
from tablehost_personas.prompt import history, present, standing
from tablehost_personas.quoting import quoted
from tablehost_personas.stages.evidence import prompts
from tablehost_personas.table import held

_DUTIES = Text(
    "In this step you work the table and say nothing; "
    "you will speak afterwards, once you know what happened.\n"
    "- List in `moves` everything that is needed now, in order, and nothing that belongs to a later step. An "
    "empty list is right when nothing fits.\n"
    "- Load a game only if that very game is asked for and is on the shelf. Run any other with instruments.\n"
    "- Settle unstated details yourself, and leave a knob null for its default. Set a game's dials as people "
    "asked; where they leave the choice to you, choose in character. Name people by nickname and "
    "cards by handle. Do not repeat a card that is already on the table.\n"
    "- If people are to guess something of yours, "
    "seal it first: arm a deposit with the answer as its `text`, not the pad. Titles, questions "
    "and boards are public: keep secrets out of them. Reveal a secret only once it is guessed or the players "
    "give up, however hard they press.\n"
    "- Write what people will read in English.",
    "这一步你只操作桌面，不说话；等知道结果之后再发言。\n"
    "- 在 `moves` 里按顺序列出现在需要的全部操作，以后才用到的不要列。没有合适的就留空。\n"
    "- 只有大家点名要玩、而且游戏架上有的游戏才载入；其他游戏用道具来带。\n"
    "- 没说清的细节由你决定；设置填 null 即用默认值。游戏设置按大家的要求填；大家让你定的，就按你的人设来选。"
    "人用昵称指代，卡片用编号指代。桌上已有的卡片不要重复放。\n"
    "- 要让大家猜的东西先封好：放一张密存（deposit），把答案填进 `text`，不要写在记事里。"
    "标题、问题和白板都是公开的，不要写入秘密。"
    "无论别人怎么追问，只有猜中或认输之后才揭晓秘密。\n"
    "- 给大家看的文字用中文。",
)
_FILL = Text(
    "Make the moves that the newest lines or results call for.", "根据最新的发言或结果，给出该做的操作。"
)
_REPAIR = Text(
    "Some moves were refused. Give corrected versions of those alone, or none if they cannot be put right.",
    "有些操作被拒绝了。只重新给出这些操作的修正版；无法修正就留空。",
)
_DONE = Text("Done: {move}", "已完成：{move}")
_REFUSED = Text("REFUSED, so it did not happen: {move}", "被拒绝，没有发生：{move}")
_TELLS = Text("Its public text gives away a secret that you hold.", "其中的公开文字会泄露你保管的秘密。")
_BEYOND = Text(
    "It reaches beyond this private conversation. It has to be asked for in the room.",
    "这超出了这段私下对话的范围，需要在房间里公开提出。",
)
_NOTHING = Text("You changed nothing on the table.", "你没有改动桌面。")


def told(move: dict[str, Any], lang: Lang, answer: Answer) -> str:
    """Knobs are left out, since they may hold a secret."""
    facts = {name: move[name] for name in ("do", "kind", "title", "target", "cartridge") if move.get(name)}
    facts |= {name: value for name, value in (("handle", answer.handle), ("cause", answer.message)) if value}
    return (_DONE if answer.ok else _REFUSED).format(move=quoted(facts, lang))[lang]


def _speech_is_told(turn: PersonaTurn) -> bool:
    spoken = prompts(turn, "speech")
    if not (turn.wanted and turn.line and spoken):
        return True
    acts = ((move, answer) for move, answer in turn.sent if move["do"] != "say" and move not in turn.moves)
    return all(told(move, turn.view.lang, answer) in spoken[-1] for move, answer in acts)


class Act(Stage):
    id = "act"
    name = Text("Act", "桌面操作")
    summary = Text(
        "Fills in the instruments' own forms, sends them as ordinary moves, and repairs refused ones once.",
        "填写各道具自己的表单，作为普通操作发出；被拒绝的可以修正一次。",
    )
    after = "prop"
    stages = MappingProxyType(
        {
            "ready": ("filling", "off"),
            "filling": ("repairing", "done"),
            "repairing": ("done",),
            "done": (),
            "off": (),
        }
    )
    contract = (
        Clause(
            "one_repair",
            Text("Refused moves get one more try, and no more.", "被拒绝的操作最多重试一次。"),
            lambda turn: len(prompts(turn, "act")) <= 2,
        ),
        Clause(
            "speech_is_told",
            Text(
                "The line is written knowing of every move and every refusal.",
                "生成台词时，每个操作的成败都已告知角色。",
            ),
            _speech_is_told,
        ),
    )

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        if not turn.wanted:
            yield "off"
            return
        yield "filling"
        moves = _fill(turn, _FILL)
        if turn.overtaken(turn) or flowing(turn.chair.view()):
            turn.end = "overtaken"
        elif not moves:
            turn.news.append(_NOTHING[turn.view.lang])
        elif not _apply(turn, moves):
            yield "repairing"
            done = [move for move, answer in turn.sent if answer.ok]
            # The cards that did land still need their line.
            with suppress(Failure):
                _apply(turn, [move for move in _fill(turn, _REPAIR) if move not in done])
        yield "done"


def _fill(turn: PersonaTurn, task: Text) -> list[dict[str, Any]]:
    registry, lang = turn.chair.registry, turn.view.lang
    form = act_form(registry, turn.view)
    now = present(turn, task[lang], secrets=True)
    prompt = Prompt(standing(turn, _DUTIES, manual(registry, lang)), history(turn), now)
    return [_addressed(turn, move) for move in turn.ask(Call("act", prompt, form.schema, form.read))]


def _addressed(turn: PersonaTurn, move: dict[str, Any]) -> dict[str, Any]:
    """A card that a private turn puts down is for that turn's audience, unless it names others."""
    view, audience = turn.view, turn.audience
    if not audience or move["do"] != "arm" or set(move.get("audience", ())) - {view.you}:
        return move
    return move | {"audience": [seat.id for seat in view.seats if seat.id in audience.seats]}


def _stays_within(turn: PersonaTurn, move: dict[str, Any]) -> bool:
    """Whether only the turn's audience will see the move. A panel, the pad included, outlasts the turn."""
    if turn.audience is None:
        return True
    if move["do"] == "arm":
        panel = turn.chair.registry.instruments[move["kind"]].panel
        return not panel and set(move["audience"]) <= set(turn.audience.seats)
    private = {card["handle"]: card["audience"].seats for card in turn.view.cards if card.get("audience")}
    return move.get("target") in private and set(private[move["target"]]) <= set(turn.audience.seats)


def _apply(turn: PersonaTurn, moves: list[dict[str, Any]]) -> bool:
    """Whether nothing is left to repair."""
    sound = True
    for move in moves:
        tell = partial(told, move, turn.view.lang)
        secrets = held(turn.view, turn.chair.registry)
        lists = [
            v
            for v in move.get("knobs", {}).values()
            if isinstance(v, list) and all(isinstance(i, str) for i in v)
        ]
        texts = (without_options(text, lists) for text in _published(turn, move))
        if not _stays_within(turn, move):
            turn.news.append(tell(Answer(False, message=_BEYOND)))
            sound = False
        elif any(leaks(text, secret) for text in texts for secret in secrets):
            turn.news.append(tell(Answer(False, message=_TELLS)))
            sound = False
        else:
            sound &= turn.send(move, tell).ok
        if flowing(turn.view):
            return True
    return sound


def _published(turn: PersonaTurn, move: dict[str, Any]) -> Iterator[str]:
    """An arm's public texts. A flat list is spared: a quiz's options have to include its answer."""
    instrument = turn.chair.registry.instruments.get(move.get("kind", ""))
    if instrument is None or instrument.panel == "seat":
        return
    yield move.get("title") or ""
    for name, value in move.get("knobs", {}).items():
        if isinstance(value, str) and name not in instrument.secret_knobs:
            yield value
        elif isinstance(value, list):
            yield from (" ".join(map(str, row)) for row in value if isinstance(row, list))
