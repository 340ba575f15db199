"""The speech call: a line, and the closed fields that ride on it."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from tablehost import REACTIONS, Audience, Call, Field, PersonaTurn, Prompt, Request, Text, View
from tablehost_personas.forms import TEXT, array, blank_for, nicknames, nullable, one_of, record, seat_named
from tablehost_personas.game import among, flowing, personas, under_way, whispers
from tablehost_personas.manual import names
from tablehost_personas.prompt import history, present, speakers, standing
from tablehost_personas.quoting import quoted

_DUTIES = Text(
    "In this step you speak.\n"
    "- Talk as one of the company: in character, in English unless you are addressed in another language, in "
    "plain text with no label or stage directions. "
    "One to three sentences is usual; take more only to explain "
    "rules or when asked. Answer several lines with one, and vary your phrasing. Write @ before a nickname "
    "to get that person's attention.\n"
    "- Only the table deals, rolls, counts and times. Never make up such a result, and never say that a card "
    "is down unless the table shows it. If a move was refused, say so simply, with what would work instead. "
    "People see the cards, so tell them what to do next without reading out handles or contents.\n"
    "- When you run an activity, "
    "give one step at a time and keep everyone in it. You may offer an instrument "
    "or a game from the reference. A variant that a game's dials do not cover needs a fork of the game.\n"
    "- Stay true to what you have sealed. Until it is revealed, give away no part, spelling, length or "
    "translation of it, or of anyone's hidden card, "
    "beyond the answers that the game calls for. You may claim "
    "or bluff about your own role or roll.\n"
    "Leave each field null unless you need it:\n"
    "- `to`: null to speak to the room; nicknames only to whisper the line to them alone.\n"
    "- `react`: an emoji for the newest line.\n"
    "{public}{door}"
    "- `line`: what you say; empty if a reaction or silence serves better.",
    "这一步你来发言。\n"
    "- 像在场的一员那样说话：符合人设，用中文（别人用其他语言问你时除外），纯文本，不加署名，不写动作描写。"
    "通常一到三句，讲规则或被要求时才多说。几条消息合起来回一次，别重复自己的说法。"
    "想引起某人注意，就在昵称前加 @。\n"
    "- 发牌、掷骰、计数、计时只能由桌面完成。不要编造这类结果；桌上没有的卡片，不要说已经放好。"
    "操作被拒绝时，直说没成，并给出可行的办法。卡片大家都看得到，"
    "告诉他们接下来做什么就好，不必念编号和内容。\n"
    "- 带活动时一次只讲一步，照顾到每个人。你可以提议参考资料里的道具或游戏。"
    "游戏设置之外的玩法需要复制卡带再修改。\n"
    "- 封存了什么就以什么为准。揭晓之前，除了游戏要求的回答，不要透露它或任何人暗牌的片段、拼写、字数或译名。"
    "你自己的身份或点数可以明说，也可以诈唬。\n"
    "以下字段用不到就填 null：\n"
    "- `to`：对全场说话时填 null；只有要说悄悄话时才填昵称。\n"
    "- `react`：给最新一条消息的表情。\n"
    "{public}{door}"
    "- `line`：你要说的话；只回个表情或不出声更合适时留空。",
)
_PUBLIC = Text(
    "- `pad`: new text for your private notes, replacing the old; for what must outlast the conversation. "
    "It keeps no secret: an answer to be guessed goes in a deposit's `text`, not on the pad.\n"
    "- `go_around`: a question for everyone to answer openly; you are called again when all have.\n",
    "- `pad`：你的私人记事的新内容，会替换原有内容；用来记需要长久记住的事。"
    "记事不负责保密：要让大家猜的答案应放进密存（deposit）的 `text`，不要写在记事里。\n"
    "- `go_around`：请每个人公开回答的问题；大家都答完后会再轮到你。\n",
)
_DOOR = Text(
    "- `search`: a few words, to look for a guest character when people want one; "
    "you get the results at once.\n"
    "- `invite`: a found character's id, to propose them; they enter only when a person agrees.\n"
    "- `retire`: another character's name, when people want them to leave.\n",
    "- `search`：几个关键词，在大家想要嘉宾角色时用来查找；结果会马上给你。\n"
    "- `invite`：查到的角色的 id，用来提议邀请；有人同意后对方才会入座。\n"
    "- `retire`：另一个角色的名字，在大家想请对方离开时使用。\n",
)
_REPLY = Text("Reply to what {who} just said.", "回应 {who} 刚才说的话。")
_PRIVATE = Text(
    "Only {who} will see your line. Whatever concerns the whole room has to be asked for there.",
    "你这句话只有 {who} 看得到。涉及全场的事，要请对方公开提出。",
)
_REMATCH = Text("Set `rematch` only if people ask to play again.", "只有大家要求再来一局时才设置 `rematch`。")
_DIALS = Text(
    "Set in `dials` only what people ask to change, as they give it; where they leave it to you, choose "
    "in character. A value out of range falls to the default, so do not promise it. For a variant that no "
    "dial covers, set nothing, and say that it takes a fork of the game. The dials: {dials}",
    "`dials` 里只填大家要求更改的设置，照他们说的填；大家让你定的，就按你的人设来选。"
    "超出范围的值会改回默认值，不要答应下来。设置里没有的玩法不要填，告诉大家需要复制卡带再修改。现有设置：{dials}",
)
_MID_GAME = Text(
    "A game is on, and it alone deals, rules and ends. Give no ruling or hint in chat. You cannot stop it or "
    "change its rules: if asked to stop, point to the abort button on the game's card.",
    "游戏正在进行，发牌、判定和结束都由游戏负责。不要在聊天里给判定或提示。你不能停止游戏，也不能改规则："
    "有人想停，就请对方点游戏卡片上的中止按钮。",
)
_ASIDE = Text(
    "You overheard what {who} just said to the others. Whisper what your part calls for, to them alone.",
    "你听到了 {who} 刚才对别人说的话。按你的分工悄悄提点对方；其他人看不到。",
)


@dataclass(frozen=True)
class Reply:
    line: str
    audience: Audience | None
    moves: list[dict[str, Any]]
    search: str | None


def chat(turn: PersonaTurn) -> Call[Reply]:
    view, lang = turn.view, turn.view.lang
    # A private turn gets no field that reaches beyond its audience, as the pad does through later prompts.
    public = turn.audience is None
    hosts = public and turn.persona.facilitates
    others, guests = _others(view), _guests(view)
    fields = {
        **({"to": array(one_of(others))} if others else {}),
        **({} if whispers(view) else {"react": one_of(REACTIONS)}),
        **dict.fromkeys(("pad", "go_around") if public else (), TEXT),
        **dict.fromkeys(("search", "invite") if hosts else (), TEXT),
        **({"retire": one_of(guests)} if hosts and guests else {}),
    }
    task = [_REPLY.format(who=speakers(turn))[lang]] if turn.heard else []
    task += turn.occasions
    if turn.audience and whispers(view) and not any(line.audience for line in turn.heard):
        task = [_ASIDE.format(who=speakers(turn))[lang]]
    elif turn.audience:
        who = [view.names[seat] for seat in turn.audience.seats if seat != view.you]
        task.append(_PRIVATE.format(who=quoted(who, lang))[lang])
    if under_way(view):
        task.append(_MID_GAME[lang])
    if _offers(turn, "rematch"):
        fields["rematch"] = {"type": "boolean"}
        task.append(_REMATCH[lang])
    if dials := _offers(turn, "dial"):
        fields["dials"] = record(
            {dial.move["name"]: blank_for(replace(dial.fields[0], required=False)) for dial in dials}
        )
        values = {d["field"].name: _dial(d["field"], d["value"]) for d in (view.game or {}).get("dials", ())}
        task.append(_DIALS.format(dials=quoted(values, lang))[lang])
    schema = record({name: nullable(blank) for name, blank in fields.items()} | {"line": TEXT})
    # A game's host has the game to keep its secrets, and needs none of them to chat.
    secrets = not flowing(view) or bool(view.game and view.game.get("playing"))
    duties = _DUTIES.format(public=_PUBLIC if public else "", door=_DOOR if hosts else "")
    prompt = Prompt(
        standing(turn, duties, names(turn.chair.registry, lang)),
        history(turn),
        present(turn, "\n".join(task), secrets=secrets),
    )

    def heard(so_far: dict[str, Any]) -> None:
        # A line that announces a move waits until the move is accepted.
        plain = not any(so_far.get(name) for name in fields if name not in ("react", "pad"))
        if plain and "to" in so_far and isinstance(line := so_far.get("line"), str):
            turn.draft(line)

    return Call("speech", prompt, schema, lambda reply: _read(turn, reply, fields), heard=heard)


def _read(turn: PersonaTurn, reply: dict[str, Any], fields: dict[str, Any]) -> Reply:
    if not isinstance(line := reply.get("line"), str):
        raise ValueError("`line` must be text")
    # Without `to` a private line would go to everyone. Any other bad field is not worth the line.
    kinds = {"rematch": bool, "dials": dict}
    given: dict[str, Any] = {
        n: value for n in fields if (value := reply.get(n)) and isinstance(value, kinds.get(n, str))
    }
    audience = turn.audience or _whispered(turn.view, reply.get("to"))
    return Reply(line.strip(), audience, _moves(turn, given), given.get("search"))


def _whispered(view: View, to: object) -> Audience | None:
    if not to:
        return None
    if not isinstance(to, list):
        raise ValueError("`to` must be null or a list of nicknames")
    others = _others(view)
    named = (others.get(str(name)) or seat_named(name, view) for name in to)
    audience = among(view, named)
    seats = audience.seats
    if len(seats) == 1:
        raise ValueError("`to` must be null or name somebody other than you")
    people = {seat.id for seat in view.seats if not seat.mind}
    # One person among several personas can still be told something that those are not to hear.
    if people <= set(seats) and (len(people) > 1 or set(personas(view)) <= set(seats)):
        return None
    return audience


def _moves(turn: PersonaTurn, given: dict[str, Any]) -> list[dict[str, Any]]:
    moves: list[dict[str, Any]] = []
    if given.get("react") in REACTIONS and turn.heard:
        line = turn.heard[-1]
        if turn.view.you not in line.reactions.get(given["react"], ()):
            moves.append({"do": "react", "line": line.id, "emoji": given["react"]})
    if "pad" in given and "pad" in turn.chair.registry.instruments:
        moves.append({"do": "arm", "kind": "pad", "knobs": {"text": given["pad"]}})
    if "go_around" in given and not flowing(turn.view):
        moves.append({"do": "go_around", "question": given["go_around"]})
    if "invite" in given:
        moves.append({"do": "invite", "persona": given["invite"]})
    if seat := _guests(turn.view).get(given.get("retire", "")):
        moves.append({"do": "retire", "seat": seat})
    if "rematch" in given:
        moves.append({"do": "rematch"})
    for dial in _offers(turn, "dial"):
        if (value := given.get("dials", {}).get(dial.move["name"])) is not None:
            moves.append(dial.move | {"value": value})
    return moves


def _offers(turn: PersonaTurn, do: str) -> list[Request]:
    offered = () if turn.audience else (turn.view.game or {}).get("requests", ())
    return [request for request in offered if request.move["do"] == do]


def _dial(field: Field, value: object) -> dict[str, object]:
    told: dict[str, object] = {"label": field.label, "now": value}
    if field.choices:
        told["choices"] = {choice.value: choice.label for choice in field.choices}
    elif field.kind == "number":
        told["range"] = [field.least, field.most]
    return told


def _others(view: View) -> dict[str, str]:
    return nicknames(view, (seat.id for seat in view.seats if seat.id != view.you))


def _guests(view: View) -> dict[str, str]:
    return nicknames(view, (seat for seat in personas(view) if seat != view.you))
