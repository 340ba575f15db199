"""Reading a request: what kind of answer it takes, and which of its words the room will see."""

from collections.abc import Iterator, Mapping
from typing import Any

from tablehost import PersonaTurn, Request, View, folded
from tablehost_personas.quoting import quoted
from tablehost_personas.table import held

LINE = "text"


def is_turn_to_speak(request: Request) -> bool:
    return bool(request.move["do"] == "spoken")


def is_voiced(request: Request) -> bool:
    """Whether the answer is nothing but a line."""
    only_text = [(f.name, f.kind, f.secret) for f in request.fields] == [(LINE, "prose", False)]
    return is_turn_to_speak(request) or (request.directive is not None and only_text)


def is_ruling(request: Request) -> bool:
    """Whether the answer is a choice, which stands with or without its remark."""
    return request.directive is not None and any(field.kind == "choice" for field in request.fields)


def is_composition(request: Request) -> bool:
    """Whether the answer is new content for a game."""
    return request.directive is not None and not (is_ruling(request) or is_voiced(request))


def in_the_open(view: View, request: Request) -> bool:
    """Whether the whole room can see that this seat is awaited, so that typing or trouble tells nothing."""
    if is_voiced(request):
        return request.audience is None
    if request.directive:
        return view.you in (view.game or {}).get("awaiting", ())
    cards = (card for card in view.cards if card["handle"] == request.move.get("target"))
    return any(not (card.get("anon") or card.get("audience")) for card in cards)


def sealed(request: Request, move: Mapping[str, Any]) -> list[str]:
    return [text for field in request.fields if field.secret for text in _texts(move.get(field.name))]


def published(request: Request, move: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each public text of an answer, with its blank. A list may offer the sealed answer among others."""
    answers = {folded(text) for text in sealed(request, move)}
    for field in request.fields:
        if not field.secret and field.kind in ("text", "prose", "list"):
            texts = _texts(move.get(field.name))
            others = [text for text in texts if folded(text) not in answers]
            yield from ((field.name, text) for text in others or texts)


def unsayable(turn: PersonaTurn) -> list[str]:
    """A voiced moment's facts are there to be said, even one that the seat also holds."""
    facts = quoted([request.facts for request in turn.requests if is_voiced(request)], turn.view.lang)
    own = [s for s in held(turn.view, turn.chair.registry) if quoted(s, turn.view.lang) not in facts]
    return [*own, *(secret for request in turn.requests for secret in request.secrets)]


def _texts(value: object) -> list[str]:
    return [str(item) for item in (value if isinstance(value, list) else [value]) if item]
