"""The one call: sweep an instrument, audit each trial, and make sure that the sweep tested something."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tablehost.plugins.forms import fields_of
from tablehost.refusal import Refusal
from tablehost.room.cards import AnyInstrument
from tablehost.room.events import Staged
from tablehost.testing.audit import Breach, hold, promises, repeats, secrets
from tablehost.testing.runner import logged_failures, run_trial
from tablehost.testing.trial import Trial
from tablehost.text import LANGS

_LEAST_ARMED = 0.1
_HINT = "Give the knob `examples`, as in `pydantic.Field(examples=[…])`, that suit the rest of `sample`"


def check_instrument(instrument: AnyInstrument, examples: int = 100) -> None:
    """Play the sample, each knob's settings in turn, then `examples` mixtures.

    Raises Breach for a broken promise, and AssertionError if the sweep could not test the whole instrument.
    """
    __tracebackhide__ = True
    # Imported here so that a contract can name `Trial` where Hypothesis is not installed.
    from tablehost.testing import sweep

    trials: list[Trial] = []
    refusals: list[str] = []

    def play(knobs: Mapping[str, Any], seed: int) -> bool:
        __tracebackhide__ = True
        try:
            trials.append(run_trial(instrument, knobs, seed))
        except Refusal as refusal:
            refusals.append(f"{dict(knobs)} was refused: {refusal}")
            return False
        hold(trials[-1], promises)
        return True

    if not [seed for seed in range(sweep.SAMPLE_TRIALS) if play(instrument.sample, seed)]:
        raise AssertionError(f"`{instrument.id}` refuses its own `sample`: {refusals[0]}")
    for trial in trials[:5]:
        hold(trial, repeats)
    gaps = [
        f"no card could be armed with `{name}` = {value!r}: {refusals[-1]}. {_HINT}"
        for name, value in sweep.each_setting(instrument, play)
    ]
    mixtures = sweep.mixtures(instrument, examples)
    if (armed := sum(play(*mixture) for mixture in mixtures)) < _LEAST_ARMED * len(mixtures):
        gaps.append(f"only {armed} of {len(mixtures)} mixtures of knobs were armed: {refusals[-1]}. {_HINT}")
    for trial in trials:
        hold(trial, secrets)
    _draw(trials)
    if gaps := [*gaps, *_unreached(instrument, trials)]:
        raise AssertionError(f"`{instrument.id}` was not fully tested:" + "".join(f"\n  {g}" for g in gaps))


def _unreached(instrument: AnyInstrument, trials: Sequence[Trial]) -> Iterator[str]:
    stages = {"open", *(trial.steps[0].card.state for trial in trials)}
    stages |= {event.state for trial in trials for event in trial.ledger if isinstance(event, Staged)}
    for stage in instrument.stages:
        if stage not in stages:
            yield f"no card reached the stage `{stage}`. Lead to it, or take it out of `stages`"
    done = {step.move["action"] for trial in trials for step in trial.accepted("touch")}
    for name, action in instrument.actions.items():
        if name not in done:
            fields = ", ".join(f"`{field.name}`" for field in fields_of(action))
            yield f"the action `{name}` was never accepted. Await a seat for it, or list it in `offers`" + (
                f"; if {fields} takes only some values, give it `examples` or choices" if fields else ""
            )


def _draw(trials: Sequence[Trial]) -> None:
    """Render each shape of view once. The room would hide a failing template behind the generic card."""
    __tracebackhide__ = True
    from tablehost.web.render import Renderer

    renderer = Renderer(trials[0].registry)
    drawn: set[object] = set()
    for trial in trials:
        views = [(view, False) for _, _, view in trial.sights()]
        views += [(view, True) for records in trial.steps[-1].records.values() for view in records]
        with logged_failures() as failures:
            for view, record in views:
                shape = (record, view["state"], *((field, bool(value)) for field, value in view.items()))
                if shape not in drawn:
                    drawn.add(shape)
                    for lang in LANGS:
                        renderer.card(view, {}, lang, record)
        if failures:
            raise Breach(trial, {"mishap": failures[0]})
