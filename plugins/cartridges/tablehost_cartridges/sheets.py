"""Moments as requests: one sheet serves a person, a persona and a practice player."""

from typing import Any

from tablehost import Choice, Field, Request, Text, limits
from tablehost_cartridges import composing
from tablehost_cartridges.schema import Compose, Rulebook, Ruling
from tablehost_cartridges.state import WHOLE, Asking, State

_LINE = Field("text", "prose", Text("Your line", "你要说的话"), required=True, least=1, most=limits.LINE.most)
_REMARK = Field("text", "prose", Text("A remark, if you like", "点评（可不填）"), most=limits.LINE.most)
_RULING = Text("Your ruling", "你的裁定")


def requests(state: State, book: Rulebook, seat: str) -> list[Request]:
    found: list[Request] = []
    for cue in state.cues if seat == state.host else ():
        move: dict[str, Any] = {"do": "answer", "moment": cue.id}
        directive = book.moments[cue.moment].directive
        label = Text("Whisper it", "悄悄告诉对方") if cue.to else Text("Say it", "说出来")
        found.append(Request(move, label, (_LINE,), directive=directive, facts=cue.facts, audience=cue.to))
        found.append(Request(move | {"skip": True}, Text("Use the stock line", "使用默认台词"), owed=False))
    if (asking := state.asking) and not asking.standing and seat == asking.seat:
        found += _asked(state, book, asking)
    elif asking and asking.standing and seat == state.founder:
        found += _overrules(book, asking)
    return found


def standing(state: State, book: Rulebook) -> dict[str, Any] | None:
    """A ruling in the seconds before it takes effect."""
    asking = state.asking
    if not (asking and asking.standing and state.waiting):
        return None
    choices = _choices(book, asking)
    rulings = [
        {"player": None if subject == WHOLE else subject, "choice": choice, "label": choices[choice]}
        for subject, choice in asking.choices.items()
    ]
    return {"moment": asking.id, "by": asking.seat, "deadline": state.waiting.deadline, "rulings": rulings}


def _asked(state: State, book: Rulebook, asking: Asking) -> list[Request]:
    moment, move = book.moments[asking.moment], {"do": "answer", "moment": asking.id}
    if not asking.accepted:
        label = Text("Take it on, and stop competing for this answer", "我来接手，不再参与这道题")
        sheet = Request(move | {"accept": True}, label, owed=False, directive=moment.directive, facts={})
    else:
        if isinstance(moment, Compose):
            label, fields = Text("Hand it in", "提交"), composing.fields(moment)
        else:
            choices = tuple(Choice(*choice) for choice in _choices(book, asking).items())
            names = {
                subject: _RULING if subject == WHOLE else Text(asking.about[subject])
                for subject in asking.open
            }
            blanks = (Field(s, "choice", name, required=True, choices=choices) for s, name in names.items())
            label, fields = Text("Rule", "裁定"), (*blanks, _REMARK)
        sheet = Request(move, label, fields, True, moment.directive, asking.facts, asking.secrets)
    last = state.stand_in in (None, asking.seat, *asking.tried) or (
        isinstance(moment, Compose) and not moment.stand_in
    )
    passing = (
        Text("Leave it undone", "放弃这一步") if last else Text("Pass it to the stand-in", "交给替补主持")
    )
    return [sheet, Request(move | {"skip": True}, passing, owed=False)]


def _overrules(book: Rulebook, asking: Asking) -> list[Request]:
    """One tap each, because there is no time for a form."""
    found = []
    for subject, given in asking.judged.items():
        whole = subject == WHOLE
        move = {"do": "overrule", "moment": asking.id} | ({} if whole else {"player": subject})
        label = (
            Text("Overrule: {to}", "改判：{to}")
            if whole
            else Text("Overrule {name}: {to}", "改判 {name}：{to}")
        )
        found += [
            Request(move | {"choice": choice}, label.format(name=asking.about[subject], to=to), owed=False)
            for choice, to in _choices(book, asking).items()
            if choice != given
        ]
    return found


def _choices(book: Rulebook, asking: Asking) -> dict[str, Text]:
    ruling = book.moments[asking.moment]
    assert isinstance(ruling, Ruling)
    return ruling.choices
