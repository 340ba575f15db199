"""Hold an instrument to its contract, and to what the room asks of every card."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from tablehost.refusal import Refusal
from tablehost.room.cards import AnyInstrument, StageError
from tablehost.testing.runner import run_trial
from tablehost.testing.trial import Trial


class Breach(AssertionError):
    """An instrument broke its word. `broken` is keyed by clause id, `stages`, `strands` or `mishap`."""

    def __init__(self, trial: Trial, broken: Mapping[str, str]) -> None:
        causes = "".join(f"\n  {name}: {cause}" for name, cause in broken.items())
        super().__init__(f"`{trial.card.kind}` broke:{causes}\nin this trial:\n{trial}")
        self.trial = trial
        self.broken = broken


def check_instrument(instrument: AnyInstrument, examples: int = 100) -> None:
    """Play the sample, then each knob's settings one at a time, then `examples` mixtures. Raises Breach."""
    # Imported here so that a contract can name `Trial` where Hypothesis is not installed.
    from tablehost.testing.sweep import sweep

    try:
        check_trial(run_trial(instrument, instrument.sample))
    except Refusal as refusal:
        raise AssertionError(f"`{instrument.id}` refuses its own `sample`: {refusal}") from None

    def play(knobs: Mapping[str, Any], seed: int) -> None:
        with suppress(Refusal):
            check_trial(run_trial(instrument, knobs, seed))

    sweep(instrument, play, examples)


def check_trial(trial: Trial) -> None:
    """Raise a Breach if anything that was promised did not hold."""
    if broken := dict(_broken(trial, trial.registry.instruments[trial.card.kind])):
        raise Breach(trial, broken)


def _broken(trial: Trial, instrument: AnyInstrument) -> Iterator[tuple[str, str]]:
    card = trial.card
    for mishap in trial.mishaps:
        # The room itself stops a card from leaving its stages, and says so with this error.
        yield "stages" if StageError.__name__ in mishap else "mishap", mishap
    if trial.steps[-1].views and card.state == "open" and (card.collects or instrument.awaits(card)):
        yield "strands", "it is still waiting for someone after every deadline has passed"
    for clause in instrument.contract:
        try:
            if not clause.check(trial):
                yield clause.id, clause.text.en
        except Exception as error:
            yield clause.id, f"its check raised {error!r}"
