"""The prop stage: one cheap question, asked without showing any form that a model could be tempted by."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Any

from tablehost import Call, Clause, PersonaTurn, Prompt, Stage, Text
from tablehost_personas.forms import record
from tablehost_personas.game import flowing
from tablehost_personas.manual import names
from tablehost_personas.prompt import NEWS, RECORDS, TASK, history, sections, speakers
from tablehost_personas.quoting import quoted
from tablehost_personas.stages.evidence import prompts, touched

_DUTIES = Text(
    "{name} is an AI host in a chat room that has a shared table for the instruments and games listed below. "
    "Decide one thing: should {name} work the table right now?\n"
    "`wanted` is true when:\n"
    "- someone asks for an instrument or a game, or for what one does, such as picking at random, deciding "
    "together, dealing roles, timing or keeping score;\n"
    "- someone accepts {name}'s offer of one;\n"
    "- someone asks to close, reveal, change or remove a card;\n"
    "- someone names a final guess at what {name} has sealed, or gives up;\n"
    "- an activity that {name} is running needs its next card, "
    "a score updated, or an answer sealed or opened.\n"
    "It is false when people only mention such things, recall or imagine them, ask how they work, are still "
    "making up their minds, or ask for what is already done. "
    "It is false for anything that talk alone can do, "
    "including hearing from each person in turn and inviting a character. When in doubt, it is false.",
    "{name}是聊天室里的 AI 主持人，房间里有一张公共桌面，可以使用下列道具和游戏。"
    "你只判断一件事：{name}现在该不该动桌面？\n"
    "以下情况 `wanted` 为 true：\n"
    "- 有人要用某个道具、玩某个游戏，或者要它们能做的事，如随机抽选、共同决定、分配身份、计时、记分；\n"
    "- 有人接受了{name}的这类提议；\n"
    "- 有人要求结束、揭晓、修改或收走某张卡片；\n"
    "- 有人对{name}封存的答案给出最终猜测，或者认输；\n"
    "- {name}正在带的活动需要下一张卡片、更新分数、封存或打开答案。\n"
    "如果大家只是提到、回忆或设想这些东西，询问用法，还没拿定主意，或者要的事已经做完，则为 false。"
    "光靠说话就能办到的事（包括请大家轮流发言、邀请角色）也为 false。拿不准时为 false。",
)
_CARDS = Text("Cards on the table", "桌上的卡片")
_LINES = Text("Judge by what {who} just said.", "根据 {who} 刚才的发言判断。")
_CARRY_ON = Text(
    "A card or a go-around has just finished. Does the activity now need the table?",
    "一张卡片或一轮发言刚刚结束。活动现在需要动桌面吗？",
)


class Prop(Stage):
    id = "prop"
    name = Text("Prop", "道具判断")
    summary = Text(
        "Asks whether anyone really wants an instrument or a game, while the line is being written.",
        "在台词生成的同时，判断是否真的有人想用道具或玩游戏。",
    )
    after = "floor"
    stages = MappingProxyType(
        {"ready": ("asking", "off"), "asking": ("yes", "no"), "yes": (), "no": (), "off": ()}
    )
    contract = (
        Clause(
            "no_is_enforced",
            Text(
                "Without a yes, no card is touched and no game is loaded.",
                "没有得到肯定的判断，就不会动任何卡片，也不会载入游戏。",
            ),
            lambda turn: turn.wanted or not touched(turn),
        ),
        Clause(
            "off_in_a_game",
            Text("It is not asked while a game runs.", "游戏进行中不做这项判断。"),
            lambda turn: not (prompts(turn, "prop") and flowing(turn.view) and not turn.sent),
        ),
        Clause(
            "one_question",
            Text("Its form is a single yes or no.", "它的表单只有一个是非题。"),
            lambda turn: all(
                list(c.schema["properties"]) == ["wanted"] for c in turn.calls if c.stage == "prop"
            ),
        ),
    )

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        if not turn.may_act:
            yield "off"
            return
        yield "asking"
        turn.draft("")
        turn.look_ahead()
        turn.wanted = turn.ask(_question(turn))
        if turn.wanted:
            turn.cancel()
        yield "yes" if turn.wanted else "no"


def _question(turn: PersonaTurn) -> Call[bool]:
    view, lang = turn.view, turn.view.lang
    duties = _DUTIES.format(name=view.names[str(view.you)])[lang]
    reference = names(turn.chair.registry, lang)
    cards = [[card["kind"], card["title"], card["state"]] for card in view.cards if not card.get("audience")]
    task = _LINES.format(who=speakers(turn)) if turn.heard else _CARRY_ON
    present = sections(
        {_CARDS: quoted(cards, lang) if cards else None, NEWS: "\n".join(turn.news), TASK: task}, lang
    )
    prompt = Prompt(f"{duties}\n{RECORDS[lang]}\n\n{reference}", history(turn), present)
    return Call("prop", prompt, record({"wanted": {"type": "boolean"}}), _read, fast=True)


def _read(reply: dict[str, Any]) -> bool:
    if not isinstance(wanted := reply.get("wanted"), bool):
        raise ValueError("`wanted` must be true or false")
    return wanted
