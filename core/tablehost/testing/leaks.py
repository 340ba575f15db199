"""Non-interference: play a trial again with one secret changed, and nobody else may notice."""

from collections.abc import Iterator
from random import Random
from typing import Any

from tablehost.room.cards import AnyInstrument
from tablehost.room.codec import store
from tablehost.room.view import CardView
from tablehost.testing.runner import filled, rerun
from tablehost.testing.trial import Step, Trial


def leaks(trial: Trial) -> Iterator[tuple[str, str]]:
    """Each thing that a seat, or the store, can tell and should not."""
    if trial.steps[0].card.finished:
        return
    for secret, twin, knower in _twins(trial):
        for cause in _told(trial, twin, knower):
            yield "leak", f"{secret}, {cause}"
            break
    for cause in _authors(trial):
        yield "anonymity", cause
        break


def _twins(trial: Trial) -> Iterator[tuple[str, Trial, set[str | None]]]:
    """What was changed, the trial as it then goes, and who knows of the change by right."""
    if trial.drew:
        yield "when only chance falls otherwise", rerun(trial, seed=trial.seed + 1), set()
    chance = Random(trial.seed)
    touches = _touches(trial)
    for n in chance.sample(touches, len(touches)):
        step = trial.steps[n]
        if other := _other_answer(trial.instrument, trial.steps[n - 1], step, chance):
            script = trial.script
            script[n] = step.seat, other
            twin = rerun(trial, script)
            if twin.steps[n].answer.ok:
                yield f"when {step.seat} sends {other} at step {n + 1} instead", twin, {step.seat}
                return


def _touches(trial: Trial) -> list[int]:
    return [n for n, step in enumerate(trial.steps) if step.do == "touch" and step.answer.ok]


def _other_answer(
    instrument: AnyInstrument, before: Step, step: Step, chance: Random
) -> dict[str, Any] | None:
    requests = before.views.get(step.seat, {}).get("requests", ())
    made = [request for request in requests if request.move["action"] == step.move["action"]]
    # The room says that a seat has given what it owed, but not which of the owed actions it chose.
    alike = [request for request in requests if request.owed] if made and made[0].owed else made
    answers = (filled(instrument, request, chance) for request in alike * 6)
    return next((answer for answer in answers if answer != step.move), None)


def _told(trial: Trial, twin: Trial, knower: set[str | None]) -> Iterator[str]:
    instrument = trial.instrument
    for number, (step, other) in enumerate(zip(trial.steps, twin.steps, strict=True), 1):
        if step.card.finished or other.card.finished:
            return
        for seat in step.records:
            if seat in knower:
                continue
            lawful = {*instrument.discloses(step.card, seat), *instrument.discloses(other.card, seat)}
            for field, (first, second) in _differences(step, other, seat):
                if field not in lawful:
                    yield _advice(instrument, seat, field, number, step, first, second)
        if step.answer.ok != other.answer.ok:
            # From here the two are different evenings, and comparing them would prove nothing.
            return


def _differences(step: Step, other: Step, seat: str | None) -> Iterator[tuple[str, tuple[Any, Any]]]:
    if seat and seat == step.seat:
        mine, theirs = step.answer, other.answer
        if (mine.code, mine.message) != (theirs.code, theirs.message):
            yield "refusals", (mine.message or "accepted", theirs.message or "accepted")
        elif mine.proof != theirs.proof:
            yield "proof", (mine.proof, theirs.proof)
    if step.answer.ok != other.answer.ok:
        return
    pairs: list[tuple[CardView, CardView]] = [(step.views.get(seat, {}), other.views.get(seat, {}))]
    if step.card.state != step.before.state:
        pairs += zip(step.records[seat][-1:], other.records.get(seat, [])[-1:], strict=False)
    for first, second in pairs:
        if store(first) != store(second):
            for field in first | second:
                if store(first.get(field)) != store(second.get(field)):
                    yield field, (first.get(field), second.get(field))


def _advice(
    instrument: AnyInstrument, seat: str | None, field: str, number: int, step: Step, *values: object
) -> str:
    first, second = (store(value).decode() for value in values)
    return (
        f"{seat or 'someone with no seat'} can tell from `{field}` after step {number}, while the card is "
        f"{step.card.state}: {first} becomes {second}. Keep it hidden or, if they are meant to know, "
        f'return "{field}" from {type(instrument).__name__}.discloses(card, seat)'
    )


def _authors(trial: Trial) -> Iterator[str]:
    """Let two seats trade answers on an anonymous card: what is stored for good must not change."""
    if not trial.card.anonymous:
        return
    steps, touches = trial.steps, [n for n in _touches(trial) if trial.steps[n].before.state == "open"]
    pair = next(((a, b) for a in touches for b in touches if steps[a].seat != steps[b].seat), None)
    if pair is None:
        return
    script, (a, b) = trial.script, pair
    script[a], script[b] = (steps[b].seat, steps[a].move), (steps[a].seat, steps[b].move)
    twin = rerun(trial, script)
    if [step.answer.ok for step in twin.steps] != [step.answer.ok for step in steps]:
        return
    for event, other in zip(trial.ledger, twin.ledger, strict=False):
        if store(event) != store(other):
            yield (
                f"the card is anonymous, but when {steps[a].seat} and {steps[b].seat} trade answers the "
                f"stored {store(event).decode()} becomes {store(other).decode()}. Put nothing that depends "
                "on `scene.seat` in an entry's value or in `data`"
            )
