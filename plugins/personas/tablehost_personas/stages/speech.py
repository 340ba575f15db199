"""The speech stage: the line, or the answer that is owed."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from types import MappingProxyType
from typing import Any, TypeVar

from tablehost import Call, Clause, Failure, LineView, PersonaTurn, Stage, Text
from tablehost_personas.library import search
from tablehost_personas.memory import may_hear
from tablehost_personas.moments import LINE, in_the_open, is_ruling, is_voiced
from tablehost_personas.quoting import quoted
from tablehost_personas.stages import answer
from tablehost_personas.stages.chat import chat
from tablehost_personas.stages.evidence import prompts

T = TypeVar("T")
FOUND = 5

_FOUND = Text("Your search is done, and found: {found}", "查找已完成，结果：{found}")
_OVERTAKEN = Text("The room has moved on.", "房间里的话题已经过去了。")


def _withholds(
    kept_out: Callable[[PersonaTurn, LineView], bool], *stages: str
) -> Callable[[PersonaTurn], bool]:
    def check(turn: PersonaTurn) -> bool:
        texts = {True: set[str](), False: set[str]()}
        for line in turn.view.stream:
            if line.text:
                texts[kept_out(turn, line)].add(quoted(line.text, turn.view.lang))
        return not any(text in sent for text in texts[True] - texts[False] for sent in prompts(turn, *stages))

    return check


def _stays_private(turn: PersonaTurn) -> bool:
    if any(request.audience is not None for request in turn.requests):
        return not turn.drafts
    if not any(line.audience for line in turn.heard):
        return True
    said = (move for move, _ in turn.sent if move["do"] == "say")
    return not turn.drafts and all(move.get("to") or move.get("channel") for move in said)


class Speech(Stage):
    id = "speech"
    name = Text("Speech", "台词")
    summary = Text(
        "Streams the persona's line in character, or gives the answer that it owes a card or a game.",
        "以角色的口吻流式生成台词，或者回应正在等它的卡片和游戏。",
    )
    after = "act"
    stages = MappingProxyType(
        {
            "ready": ("asking", "written"),
            "asking": ("searching", "written", "overtaken"),
            "searching": ("written", "overtaken"),
            "written": (),
            "overtaken": (),
        }
    )
    contract = (
        Clause(
            "stays_private",
            Text(
                "A private moment, or a reply to a whisper or a channel, stays private and shows no typing.",
                "私密环节的台词、对悄悄话或频道消息的回复只留在原处，也不显示“正在输入”。",
            ),
            _stays_private,
        ),
        Clause(
            "no_whispers",
            Text(
                "A chat reply is written without the private lines that its audience has not heard.",
                "生成聊天回复时，不会用到听众没听过的私密消息。",
            ),
            _withholds(
                lambda turn, line: bool(line.audience and not may_hear(line.audience.seats, turn.audience)),
                "speech",
            ),
        ),
        Clause(
            "no_stock",
            Text("No stock line is sent to the model.", "备用台词不会发给模型。"),
            _withholds(lambda turn, line: line.kind == "stock", "speech", "answer"),
        ),
        Clause(
            "one_call_when_owed",
            Text("What is owed costs at most one call.", "回应卡片或游戏最多调用一次模型。"),
            lambda turn: len(prompts(turn, "answer")) <= 1,
        ),
    )

    def foresee(self, turn: PersonaTurn) -> Call[Any] | None:
        return None if turn.requests else chat(turn)

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        if turn.requests and (forced := answer.only_answer(turn.requests)):
            turn.moves.append(forced)
            yield "written"
            return
        yield "asking"
        try:
            yield from _write(turn)
        except Failure as failure:
            if failure.cause != _OVERTAKEN:
                raise
            turn.end = "overtaken"
        yield "overtaken" if turn.end else "written"


def _write(turn: PersonaTurn) -> Iterator[str]:
    if turn.requests and not is_voiced(request := turn.requests[0]):
        if request.directive and in_the_open(turn.view, request):
            turn.draft("")
        move = turn.ask(answer.fill(turn))
        # A remark is a line like any other, for the stages that follow to vet.
        turn.line = move.pop(LINE, "") if is_ruling(request) else ""
        turn.moves.append(move)
        return
    turn.draft("")
    if turn.requests:
        turn.line = _streamed(turn, answer.voice(turn))
        return
    reply = _streamed(turn, chat(turn))
    if reply.search:
        yield "searching"
        seated = {seat.persona for seat in turn.view.seats}
        matches = [
            persona for persona in search(turn.chair.registry, reply.search) if persona.id not in seated
        ]
        found = [{"id": p.id, "name": p.name, "about": p.summary} for p in matches[:FOUND]]
        turn.news.append(_FOUND.format(found=quoted(found, turn.view.lang))[turn.view.lang])
        reply = _streamed(turn, chat(turn))
    turn.line, turn.audience = reply.line, reply.audience
    turn.moves += reply.moves


def _streamed(turn: PersonaTurn, call: Call[T]) -> T:
    def heard(so_far: dict[str, Any]) -> None:
        # Once people are reading the line, it is finished first and judged at the end.
        if not any(turn.drafts) and turn.overtaken(turn):
            raise Failure(_OVERTAKEN)
        if call.heard:
            call.heard(so_far)

    return turn.ask(replace(call, heard=heard))
