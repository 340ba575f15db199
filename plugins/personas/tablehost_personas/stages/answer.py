"""The answer call: what a persona owes a card or a game, with its legal answers as the form."""

from collections.abc import Sequence
from typing import Any

from tablehost import Call, PersonaTurn, Prompt, Request, Text
from tablehost_personas.forms import record, request_form
from tablehost_personas.prompt import history, present, standing
from tablehost_personas.quoting import quoted

_HOSTING = Text(
    "You are hosting a game that runs itself: it deals, "
    "counts and decides, and you give it a voice. Each time "
    "that it turns to you, do what the task asks and get every fact right. "
    "Announce nothing that the facts do "
    "not hold, and never guess aloud at what is still hidden.\n"
    "What you say goes to the whole room: English, in character, 60 words at most, plain text, with no label "
    "or stage directions. Do not reuse your earlier phrasing.",
    "你正在主持一局游戏。发牌、计票和判定都由游戏自动完成，"
    "你负责把它们说给大家听。每次轮到你，就完成当前任务，"
    "并把每项事实说准。事实里没有的不要宣布，尚未公开的不要猜测。\n"
    "你的话全场都听得到：用中文，符合人设，不超过 100 字，"
    "纯文本，不加署名，不写动作描写，不重复自己之前的说法。",
)
_PLAYING = Text(
    "You are taking part like anyone else, and the room is waiting for you. Answer as your character would, "
    "using what you have heard and what you hold, and play to win where there is something to win. Keep any "
    "text short, plain and in English, and put nothing in it that the rules want kept hidden. You may bluff "
    "about your own role or roll.",
    "你和其他人一样是参与者，大家正在等你。按你的人设作答，用上你听到的和手里掌握的信息；有输赢就争取赢。"
    "文字要简短，用中文纯文本，不要写出按规则应当保密的内容。你可以就自己的身份或点数诈唬。",
)
_FACTS = Text("Facts: {facts}", "事实：{facts}")
_CARD = Text("Answer card {handle}.", "请回应卡片 {handle}。")
_SPEAK = Text("Say your piece to the whole room.", "请向全场发言。")


def is_turn_to_speak(request: Request) -> bool:
    return bool(request.move["do"] == "spoken")


def is_voiced(request: Request) -> bool:
    """Whether the answer is a line for the whole room."""
    only_text = [(field.name, field.kind) for field in request.fields] == [("text", "prose")]
    return is_turn_to_speak(request) or (request.directive is not None and only_text)


def only_answer(requests: Sequence[Request]) -> dict[str, Any] | None:
    first = requests[0]
    forced = all(f.required and f.kind == "choice" and len(f.choices) == 1 for f in first.fields)
    if len(requests) > 1 or is_voiced(first) or not forced:
        return None
    return first.move | {field.name: field.choices[0].value for field in first.fields}


def voice(turn: PersonaTurn) -> Call[str]:
    def read(reply: dict[str, Any]) -> str:
        if not (isinstance(text := reply.get("text"), str) and text.strip()):
            raise ValueError("`text` must hold your line")
        return text.strip()

    def heard(so_far: dict[str, Any]) -> None:
        if isinstance(text := so_far.get("text"), str):
            turn.draft(text)

    return Call("answer", _prompt(turn), record({"text": {"type": "string"}}), read, heard=heard)


def fill(turn: PersonaTurn) -> Call[dict[str, Any]]:
    form = request_form(turn.requests, turn.view)
    return Call("answer", _prompt(turn), form.schema, form.read)


def _prompt(turn: PersonaTurn) -> Prompt:
    """A moment brings all that it needs in its facts, whereas a player needs its own cards and channels."""
    request, lang = turn.requests[0], turn.view.lang
    if request.directive:
        task = [
            request.directive,
            *([_FACTS.format(facts=quoted(request.facts, lang))] if request.facts else []),
        ]
    elif "target" in request.move:
        task = [_CARD.format(handle=request.move["target"])]
    else:
        task = [(turn.view.game or {}).get("prompt") or request.label, *([_SPEAK] * is_voiced(request))]
    plays = request.directive is None
    everything = plays and (bool((turn.view.game or {}).get("playing")) or _is_private(turn))
    return Prompt(
        standing(turn, _PLAYING if plays else _HOSTING),
        history(turn, everything=everything),
        present(turn, "\n".join(part[lang] for part in task), secrets=plays, everything=everything),
    )


def _is_private(turn: PersonaTurn) -> bool:
    target = turn.requests[0].move.get("target")
    return any(card["handle"] == target and card.get("audience") for card in turn.view.cards)
