"""Hold one trial to its instrument's contract, and to what the room asks of every card."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from tablehost.refusal import Refusal
from tablehost.room.cards import StageError
from tablehost.room.codec import store
from tablehost.testing.leaks import leaks
from tablehost.testing.runner import rerun
from tablehost.testing.trial import Script, Trial

Audit = Callable[[Trial], Iterator[tuple[str, str]]]


class Breach(AssertionError):
    """An instrument broke its word.

    `broken` is keyed by a clause's id, or by `stages`, `strands`, `replay`, `leak`, `anonymity`, `audience`
    or `mishap`.
    """

    def __init__(self, trial: Trial, broken: Mapping[str, str]) -> None:
        causes = "".join(f"\n  {name}: {cause}" for name, cause in broken.items())
        super().__init__(f"`{trial.card.kind}` broke:{causes}\nin this trial:\n{trial}")
        self.trial = trial
        self.broken = broken


def check_trial(trial: Trial) -> None:
    """Raise a Breach if anything that was promised did not hold."""
    hold(trial, promises)
    hold(trial, secrets)


def hold(trial: Trial, audit: Audit) -> None:
    """Raise a Breach for what `audit` finds, on the smallest trial that still shows all of it."""
    __tracebackhide__ = True
    if not (broken := dict(audit(trial))):
        return
    shrunk = True
    while shrunk:
        shrunk = False
        for script in _smaller(trial.script):
            with suppress(Refusal):
                smaller = rerun(trial, script)
                if (found := dict(audit(smaller))).keys() >= broken.keys():
                    trial, broken, shrunk = smaller, found, True
                    break
    raise Breach(trial, broken)


def promises(trial: Trial) -> Iterator[tuple[str, str]]:
    card, instrument = trial.card, trial.instrument
    for mishap in trial.mishaps:
        # The room itself stops a card from leaving its stages, and says so with this error.
        if mishap.startswith(StageError.__name__):
            yield "stages", f"{mishap.split(': ', 1)[1]}. Return a `state` that `stages` allows"
        else:
            yield "replay" if "different room" in mishap else "mishap", mishap
    if trial.steps[-1].views and card.state == "open" and (card.collects or instrument.awaits(card)):
        yield "strands", "it still awaits someone after every deadline. Name them in `Setup(who=…)`"
    first = trial.steps[0]
    if outsiders := {*first.card.who, *(e.seat for e in first.card.entries if e.seat)} - {*first.present}:
        seats = ", ".join(sorted(outsiders))
        yield "audience", f"it involves {seats}, who cannot see it. Take the seats from `scene`"
    for clause in instrument.contract:
        try:
            if not clause.check(trial):
                yield clause.id, clause.text.en
        except Exception as error:
            yield clause.id, f"its check raised {error!r}"


def repeats(trial: Trial) -> Iterator[tuple[str, str]]:
    def outcome(played: Trial) -> bytes:
        return store([played.ledger, [list(step.views.values()) for step in played.steps]])

    if outcome(rerun(trial)) != outcome(trial):
        yield "replay", "the same moves ended differently. Take time and chance only from `scene`"


def secrets(trial: Trial) -> Iterator[tuple[str, str]]:
    if found := list(leaks(trial)):
        # Twins also differ when an instrument does not repeat itself, which is another fault.
        yield from list(repeats(trial)) or found


def _smaller(script: Script) -> Iterator[Script]:
    """The script less one move, knob or list item. The arm and the last wait always stay."""
    for n in range(len(script) - 2, 0, -1):
        yield script[:n] + script[n + 1 :]
    (seat, arm), *rest = script
    if "audience" in arm:
        yield [(seat, _without(arm, "audience")), *rest]
    knobs = arm["knobs"]
    fewer = [_without(knobs, name) for name in knobs]
    fewer += [{**knobs, name: v[:-1]} for name, v in knobs.items() if isinstance(v, list) and len(v) > 1]
    for other in fewer:
        yield [(seat, {**arm, "knobs": other}), *rest]


def _without(values: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in values.items() if key != name}
