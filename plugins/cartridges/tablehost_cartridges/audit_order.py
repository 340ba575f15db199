"""The laws of what comes first: phases in order, the deal before play, the wait before a vote."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from tablehost import events
from tablehost_cartridges import steps as s
from tablehost_cartridges.audit_record import DEAL, VOTE, Record, arms, certain, value_of, within
from tablehost_cartridges.expression import items
from tablehost_cartridges.state import LOBBY, Facts, State


def phases_in_order(game: Record) -> Iterator[str]:
    """Each phase is one that the text lets follow the last."""
    for before, after in pairwise([LOBBY, *(note["phase"] for note in game.notes("phase"))]):
        if after not in game.cartridge.stages.get(before, ()):
            yield f"`{after}` followed `{before}`, which the flow does not allow"


def dealt_first(game: Record) -> Iterator[str]:
    """Nobody is asked to play until the declared deal has given each player a hand from its deck."""
    owed = overdue = 0
    living: set[str] = set()
    for _, event, phase, ended in game.happenings:
        if ended:
            return
        playing = False
        match event:
            case events.Advanced(state=state):
                playing = bool(state.waiting and state.waiting.speech)
            case events.Noted(what="started", facts=facts):
                living = set(facts["players"])
            case events.Noted(what="eliminate", facts=facts):
                living -= set(facts["players"])
            case events.Left(seat=seat):
                living.discard(seat)
            case events.Noted(what="phase") if phase in game.book.flow:
                steps = list(certain(game.book.flow[phase].steps))
                at_once = sum(map(_deals_to_all, takewhile(lambda step: not _asks(step), steps)))
                overdue, owed = overdue + owed + at_once, sum(map(_deals_to_all, steps)) - at_once
            case events.Armed(card=card) if card.directed and card.kind == DEAL:
                hands = {entry.seat: entry.value for entry in card.entries}
                faces = Counter([*card.data, *(face for hand in hands.values() for face in hand)])
                if faces != Counter(card.knobs.deck) or {*map(len, hands.values())} != {card.knobs.per}:
                    yield f"the hands of {card.handle} are not a deal of its deck"
                if living <= hands.keys():
                    overdue, owed = (overdue - 1, owed) if overdue else (0, max(0, owed - 1))
            case events.Armed(card=card):
                playing = card.directed and card.collects
        if playing and overdue:
            yield f"play went on in `{phase}` without the declared deal"
            return


def _deals_to_all(step: s.Step) -> bool:
    if not (isinstance(step, s.Use) and arms(step, DEAL)) or step.when or step.to or step.channel:
        return False
    return (step.model_extra or {})[DEAL].get("who", "players") in ("players", "living")


def _asks(step: s.Step) -> bool:
    return any(isinstance(inner, s.Wait | s.Use) and not arms(inner, DEAL) for inner in within([step]))


@dataclass
class _Wait:
    until: float
    speakers: set[str] | None
    """None if only time ends it."""
    first: bool

    def met(self, at: float) -> bool:
        return at >= self.until or self.speakers == set()

    def hear(self, seat: str) -> None:
        if self.speakers and seat in self.speakers:
            self.speakers = set() if self.first else self.speakers - {seat}


def waits_met(game: Record) -> Iterator[str]:
    """A ballot opens only when each wait before it has had its speakers or its time."""
    wait: _Wait | None = None
    place = None
    owed, cut_short = 0, False
    left: set[str] = set()
    for at, event, phase, _ in game.happenings:
        match event:
            case events.Advanced(state=state):
                if state.steps_taken == place:
                    continue
                place = state.steps_taken
                cut_short = cut_short or bool(wait and not wait.met(at))
                wait = _declared_wait(game, state, at, left)
            case events.Posted(kind="say", seat=str(seat), audience=None) if wait:
                wait.hear(seat)
            case events.Noted(what="tapped", facts=facts) if wait:
                wait.hear(facts["player"])
            case events.Left(seat=seat):
                left.add(seat)
                if wait and wait.speakers:
                    wait.speakers.discard(seat)
            case events.Noted(what="spoken"):
                owed = max(0, owed - 1)
            case events.Noted(what="phase") if phase in game.book.flow:
                steps = certain(game.book.flow[phase].steps)
                before = takewhile(lambda step: not any(arms(each, VOTE) for each in within([step])), steps)
                cut_short = cut_short or owed > 0
                owed = sum(
                    isinstance(each, s.Wait) and each.wait == "spoken" and not each.when for each in before
                )
            case events.Armed(card=card) if card.directed and card.kind == VOTE:
                if cut_short or owed or (wait and not wait.met(at)):
                    yield f"{card.handle} opened before the declared wait was met"
                owed, cut_short, wait = 0, False, None


def _declared_wait(game: Record, state: State, at: float, left: set[str]) -> _Wait | None:
    step = game.resting_on(state)
    if not (state.waiting and isinstance(step, s.Wait) and step.seconds and step.wait != "card"):
        return None
    if "shuffled" in f"{step.seconds.source}{step.by and step.by.source}":
        # Chance cannot be worked out again, so the device is held to what it announced.
        until, named = state.waiting.deadline or at, list(state.waiting.awaiting)
    else:
        facts = Facts(state, game.cartridge.fixed)
        until, named = at + value_of(step.seconds, facts), items(step.by and value_of(step.by, facts))
    return _Wait(until, set(named) - left if step.wait == "spoken" else None, step.first)
