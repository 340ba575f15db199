"""The floor stage: whether this persona is the one to speak."""

import re
from collections.abc import Iterator
from concurrent.futures import Future
from threading import Lock
from types import MappingProxyType
from typing import Any

from tablehost import Call, Clause, Failure, LineView, PersonaTurn, Prompt, Stage, Text, View, folded
from tablehost_personas.forms import nullable, one_of, record
from tablehost_personas.game import is_out, personas, under_way, voices
from tablehost_personas.prompt import RECORDS, TASK, history, sections
from tablehost_personas.quoting import quoted
from tablehost_personas.stages.evidence import prompts

_KEPT = 1_024

_DUTIES = Text(
    "Several AI characters share a chat room with people. Choose which one replies to the people's newest "
    "lines: the one who is being answered or is running the activity, otherwise the one best suited to the "
    "subject. Give null when people are talking among themselves, or when nothing calls for a reply.",
    "几个 AI 角色和大家同在一个聊天室。请选出由谁回应大家最新的发言：优先选正被回答的、或正在带活动的那个，"
    "否则选最适合这个话题的。如果大家是在互相聊天，或者没有什么需要回应，就填 null。",
)
_CAST = Text("The characters", "角色")
_ASK = Text("Who replies?", "由谁回应？")


class Floor(Stage):
    id = "floor"
    name = Text("Floor", "发言权")
    summary = Text(
        "Decides which persona speaks, or that all hold. It asks a model only when several could reply.",
        "决定由哪个角色发言，或者都不出声；只有几个角色都可能回应时才询问模型。",
    )
    after = "start"
    stages = MappingProxyType(
        {"listening": ("asking", "taken", "held"), "asking": ("taken", "held"), "taken": (), "held": ()}
    )
    contract = (
        Clause(
            "plain_is_free",
            Text(
                "A mention, a whisper or a single persona costs no model call.",
                "被点名、收到悄悄话或只有一个角色时，不调用模型。",
            ),
            lambda turn: (
                not (prompts(turn, "floor") and (len(voices(turn.view, turn.audience)) < 2 or _named(turn)))
            ),
        ),
        Clause(
            "held_is_silent",
            Text("A persona that holds sends nothing.", "不该出声的角色不会发出任何内容。"),
            lambda turn: turn.end != "held" or not (turn.sent or turn.drafts),
        ),
        Clause(
            "people_only",
            Text("A persona's line never sets off another persona.", "角色的发言不会引得另一个角色接话。"),
            lambda turn: not any(line.seat in personas(turn.view) for line in turn.heard),
        ),
    )

    def __init__(self) -> None:
        # Each persona thinks alone, so they share one verdict a line; asked apart, a model could pick two.
        self._verdicts: dict[tuple[object, ...], tuple[object, Future[str | None]]] = {}
        self._lock = Lock()

    def run(self, turn: PersonaTurn) -> Iterator[str]:
        speaks = _plainly(turn)
        if speaks is None:
            yield "asking"
            speaks = self._verdict(turn) == turn.view.you
        if not speaks:
            turn.end = "held"
        yield "taken" if speaks else "held"

    def _verdict(self, turn: PersonaTurn) -> str | None:
        line, mine = turn.heard[-1], Future[str | None]()
        # A private line has another number in each seat's stream. The model is kept so that its id is too.
        place = line.audience or line.id
        about = (id(turn.model), turn.view.room, place, line.at, line.seat, hash(line.text))
        with self._lock:
            _, verdict = self._verdicts.setdefault(about, (turn.model, mine))
            if len(self._verdicts) > _KEPT:
                del self._verdicts[next(iter(self._verdicts))]
        if verdict is mine:
            speaker: str | None = voices(turn.view, turn.audience)[0]
            try:
                speaker = turn.ask(_question(turn))
            except Failure:
                pass  # The longest-seated persona replies, and tells the room if the model fails it too.
            finally:
                mine.set_result(speaker)
        return verdict.result()


def _plainly(turn: PersonaTurn) -> bool | None:
    """Whether it speaks, or None if that takes judgement."""
    view, cast = turn.view, voices(turn.view, turn.audience)
    if turn.requests or turn.occasions:
        return True
    if not turn.audience and (view.around or is_out(view)):
        return False
    if _named(turn) or (turn.audience and len(turn.audience.seats) == 2):
        return True
    if view.you not in cast or (not turn.audience and _busy(view)):
        return False
    if all(_addressees(line, view) for line in turn.heard) or _left_to_another(turn):
        return False
    return True if len(cast) == 1 else None


def _busy(view: View) -> bool:
    if under_way(view):
        return True
    alone = sum(not seat.mind for seat in view.seats) == 1
    return not alone and any(card.get("awaited") and not card.get("audience") for card in view.cards)


def _named(turn: PersonaTurn) -> bool:
    return any(turn.view.you in _addressees(line, turn.view) for line in turn.heard)


def _left_to_another(turn: PersonaTurn) -> bool:
    """Whether the burst is for another persona, which has yet to reply."""
    cast, awaited = set(voices(turn.view, turn.audience)), set[str]()
    for line in turn.view.stream:
        if line in turn.heard:
            awaited |= cast.intersection(_addressees(line, turn.view))
        elif line.kind == "say":
            awaited.discard(str(line.seat))
    return bool(awaited)


def _addressees(line: LineView, view: View) -> list[str]:
    """Those mentioned; else a person whose name opens the line, or the first persona that it names."""
    if line.mentions:
        return list(line.mentions)
    text, found = folded(line.text[view.lang] if line.text else ""), []
    for seat in view.seats:
        name = re.escape(folded(seat.name))
        pattern = rf"(?<![a-z0-9]){name}(?![a-z0-9])" if seat.persona else rf"^{name} ?[,:、]"
        if seat.id != line.seat and (match := re.search(pattern, text)):
            found.append((match.start(), seat.id))
    return [min(found)[1]] if found else []


def _question(turn: PersonaTurn) -> Call[str | None]:
    view, lang = turn.view, turn.view.lang
    seats = {view.names[seat]: seat for seat in voices(view, turn.audience)}
    rows = [
        quoted({"name": name, "about": persona.summary, "hosts": persona.facilitates}, lang)
        for name, seat in seats.items()
        if (persona := turn.chair.persona_of(seat))
    ]

    def read(reply: dict[str, Any]) -> str | None:
        if (speaker := reply.get("speaker")) not in (None, *seats):
            raise ValueError("`speaker` must be one of the characters' names, or null")
        return seats.get(speaker) if speaker else None

    cast = sections({_CAST: "\n".join(rows)}, lang)
    prompt = Prompt(
        f"{_DUTIES[lang]}\n{RECORDS[lang]}\n\n{cast}", history(turn), sections({TASK: _ASK}, lang)
    )
    schema = record({"speaker": nullable(one_of(seats))})
    return Call("floor", prompt, schema, read, fast=True)
