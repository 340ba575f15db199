"""A phase's nested steps laid out in a row, so that a place in the flow is one number."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tablehost_cartridges import steps as s
from tablehost_cartridges.document import Document, Path
from tablehost_cartridges.knobs import Setting
from tablehost_cartridges.schema import Rulebook
from tablehost_cartridges.state import ABORTED, ENDED, LOBBY, PLAYING


@dataclass
class NextPass:
    """The top of a loop."""

    loop: s.ForEach | s.Repeat


@dataclass
class Place:
    """A step or, without one, a jump. `past` is where the flow goes when it does not enter the step."""

    step: s.Step | NextPass | None
    past: int = 0
    settings: list[Setting] = field(default_factory=list)


def laid_out(steps: Iterable[s.Step], settings: Mapping[int, list[Setting]]) -> list[Place]:
    places: list[Place] = []

    def add(step: s.Step, then: Place | None = None) -> None:
        opened = [Place(step, settings=settings.get(id(step), []))]
        if isinstance(step, s.ForEach | s.Repeat):
            opened.append(Place(NextPass(step)))
        places.extend(opened)
        top = len(places) - 1
        leave = Place(None) if isinstance(step, s.Branch) else None
        for inner in s.inside(step)[1]:
            add(inner, leave)
        if isinstance(step, s.ForEach | s.Repeat):
            places.append(Place(None, top))
            opened.pop().past = len(places)
        if leave:
            leave.past = len(places)
        if then:
            places.append(then)
        opened[0].past = len(places)

    for step in steps:
        add(step)
    return places


def stages_of(book: Rulebook, document: Document) -> dict[str, tuple[str, ...]]:
    """Each phase with those that can follow it. A phase that is never reached or never left is a fault."""
    if not book.flow:
        return {PLAYING: (ENDED, ABORTED), ENDED: (), ABORTED: ()}
    names = list(book.flow)
    for name in {LOBBY, ENDED, ABORTED}.intersection(names):
        document.fault(("flow", name), f"`{name}` is one of the device's own phases; choose another name")
    conditional = any(ending.when for ending in book.endings.values())
    exits: dict[str, list[str]] = {}
    for name, following in zip(names, [*names[1:], None], strict=True):
        exits[name] = []
        if _runs_through(book.flow[name].steps, ("flow", name, "steps"), exits[name], conditional, document):
            if following:
                exits[name].append(following)
            else:
                document.fault(("flow", name), f"`{name}` runs out of steps; finish it with `goto` or `end`")
    entrances: dict[str, list[str]] = {}
    for name, following_it in exits.items():
        for other in following_it:
            entrances.setdefault(other, []).append(name)
    reached, ending = _reach(names[0], exits), _reach(ENDED, entrances)
    for name in names:
        if name not in reached:
            document.fault(("flow", name), f"no step leads to the phase `{name}`")
        elif name not in ending:
            document.fault(("flow", name), f"there is no way from `{name}` to an ending")
    # A departure can meet an ending's condition in any phase.
    anywhere = [ENDED, ABORTED] if conditional else [ABORTED]
    phases = {name: tuple(dict.fromkeys(exits[name] + anywhere)) for name in names}
    return {LOBBY: (names[0], ABORTED), **phases, ENDED: (), ABORTED: ()}


def _runs_through(
    steps: list[s.Step], path: Path, exits: list[str], conditional: bool, document: Document
) -> bool:
    def goes_on(step: s.Step, here: Path) -> bool:
        key, inner = s.inside(step)
        match step:
            case s.Goto() | s.End():
                exits.append(step.goto if isinstance(step, s.Goto) else ENDED)
                return False
            case s.Check() if conditional:
                exits.append(ENDED)
            case s.Branch():
                arms = [goes_on(arm, (*here, key, n)) for n, arm in enumerate(inner)]
                return any(arms) or all(arm.when for arm in inner)
        through = _runs_through(inner, (*here, key), exits, conditional, document)
        return through or not isinstance(step, s.Do)

    for n, step in enumerate(steps):
        if not goes_on(step, (*path, n)) and step.when is None:
            if n + 1 < len(steps):
                document.fault((*path, n + 1), "this step is never reached: the one before it always leaves")
            return False
    return True


def _reach(start: str, exits: Mapping[str, list[str]]) -> set[str]:
    reached, pending = {start}, [start]
    while pending:
        found = set(exits.get(pending.pop(), ())) - reached
        reached |= found
        pending += found
    return reached
