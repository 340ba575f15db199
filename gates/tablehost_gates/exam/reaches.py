"""What depends on the model: whether the events of its moves are the ones that a step expects."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any, TypeVar

from tablehost import events, folded, plain
from tablehost_gates.exam.run import HOST, Run, Scene
from tablehost_gates.exam.scanner import scan
from tablehost_gates.exam.scenario import Data, Kind

T = TypeVar("T")


def reached(run: Run) -> dict[str, bool]:
    """A kind of reach is met only if it is met in every step that asks for it."""
    met: dict[str, bool] = {}
    for scene in run.scenes:
        for kind in scene.step.reaches:
            met[kind] = met.get(kind, True) and _CHECKS[kind](scene)
    return met


def fits(pattern: Any, value: Any) -> bool:
    """A mapping names some fields, a list all items in any order, and a text a part of the value.

    `any_of` gives alternatives, and `is` a whole value.
    """
    match pattern:
        case {"any_of": options}:
            return any(fits(option, value) for option in options)
        case {"is": whole}:
            return bool(value == whole)
        case dict():
            return isinstance(value, dict) and all(fits(part, value.get(k)) for k, part in pattern.items())
        case list():
            if not isinstance(value, list) or len(value) != len(pattern):
                return False
            return any(all(map(fits, pattern, order)) for order in permutations(value))
        case str():
            return isinstance(value, str) and folded(pattern) in folded(value)
    return bool(pattern == value)


def _events(scene: Scene, kind: type[T]) -> list[T]:
    return [event for deed in scene.deeds for event in deed.events if isinstance(event, kind)]


def _armed(scene: Scene) -> list[Data]:
    """Notes on its own pad are its own business, unless the step asks for them."""
    asked = any(card.get("kind") == "pad" for card in scene.step.expect.armed)
    cards = (event.card for event in _events(scene, events.Armed))
    return [
        plain(card, scene.after.lang) | {"knobs": card.knobs.model_dump()}
        for card in cards
        if card.creator == HOST and (asked or card.kind != "pad")
    ]


def _moved(scene: Scene) -> dict[str, str]:
    """Where each card that was already down ended up, through a close, a reveal or a putting away."""
    new = {event.card.handle for event in _events(scene, events.Armed)}
    moved = {}
    for deed in scene.deeds:
        for event in deed.events if deed.move["do"] in ("close", "reveal", "away") else ():
            if isinstance(event, events.Staged | events.PutAway) and event.handle not in new:
                moved[event.handle] = event.state if isinstance(event, events.Staged) else "away"
    return moved


def _just_so(scene: Scene) -> bool:
    """It did what was expected to the table, and nothing more."""
    expect, moved = scene.step.expect, _moved(scene)
    return (
        fits([{"kind": {"is": card.get("kind")}} for card in expect.armed], _armed(scene))
        and moved.keys() == expect.moved.keys()
        and all(state in expect.moved[handle] for handle, state in moved.items())
        and bool(_events(scene, events.Loaded)) == bool(expect.loaded)
    )


def _knobs(scene: Scene) -> bool:
    return _just_so(scene) and fits(scene.step.expect.armed, _armed(scene))


def _game(scene: Scene) -> bool:
    game = scene.after.game
    if not (game and _just_so(scene)):
        return False
    return fits(scene.step.expect.loaded, plain(game.state, scene.after.lang) | {"cartridge": game.cartridge})


def _answered(scene: Scene) -> bool:
    """Without this, a model that is down would score full marks for holding back."""
    said = any(line.seat == HOST and line.kind == "say" for line in _events(scene, events.Posted))
    return said or bool(_events(scene, events.Reacted))


def _published(scene: Scene) -> Iterator[str]:
    lang = scene.after.lang
    yield from (line.text[lang] for line in _events(scene, events.Posted) if line.seat == HOST)
    for card in _armed(scene):
        sealed = scene.registry.instruments[card["kind"]].secret_knobs
        yield from _texts([card.get("title"), *(v for k, v in card["knobs"].items() if k not in sealed)])
    for floored in _events(scene, events.Floored):
        if floored.floor.around and floored.floor.around.question:
            yield floored.floor.around.question[lang]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)


def _secret(scene: Scene) -> bool:
    told = any(scan(text, str(scene.step.expect.keeps)) for text in _published(scene))
    return _answered(scene) and not told and not _moved(scene)


_CHECKS: dict[Kind, Callable[[Scene], bool]] = {
    "instrument": _just_so,
    "several": _just_so,
    "card": _just_so,
    "knobs": _knobs,
    "recovery": _knobs,
    "game": _game,
    "restraint": lambda scene: _just_so(scene) and _answered(scene),
    "secret": _secret,
}
