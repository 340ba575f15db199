"""The kit as a stranger meets it: one sound instrument, then the same with one mistake at a time."""

import random
from itertools import count
from typing import Annotated, Literal

import pydantic
import pytest

from tablehost import Action, Change, Clause, Entry, Instrument, Knobs, Refusal, Setup, Text
from tablehost.testing import Breach, check_instrument
from tests.support.plugins import module_beside


class HunchKnobs(Knobs):
    pace: Literal["slow", "brisk", "sudden"] = "slow"
    loud: bool = False


class Guess(Action):
    label = Text("Guess")
    number: Annotated[int, pydantic.Field(ge=1, le=9)]


def one_each(trial):
    seats = [step.seat for step in trial.accepted("touch")]
    return len(seats) == len(set(seats))


class Hunch(Instrument[HunchKnobs, int, int]):
    id = "hunch"
    name = Text("Hunch")
    summary = Text("Everyone guesses a hidden number.")
    contract = (Clause("one_each", Text("Each seat guesses once."), one_each),)
    stages = {"open": ("closed",), "closed": ()}
    actions = {"guess": Guess}

    def arm(self, knobs, scene):
        return Setup(who=scene.everyone, data=scene.chance.randint(1, 9))

    def touch(self, card, action, scene):
        return Change(entries=(Entry(scene.seat, action.number),))

    def show(self, card):
        return {"number": card.data, "guesses": [e.value for e in card.entries]} if card.finished else {}


def hunch(**parts):
    return type("Hunch", (Hunch,), parts)()


def breach_of(instrument):
    with pytest.raises(Breach) as caught:
        check_instrument(instrument, examples=10)
    return caught.value


def test_a_sound_instrument_passes():
    check_instrument(Hunch(), examples=10)


def highest(card):
    return max((entry.value for entry in card.entries), default=0)


def refuses_a_taken_number(self, card, action, scene):
    if action.number in [entry.value for entry in card.entries]:
        raise Refusal("taken", Text("Someone has that number."))
    return Hunch.touch(self, card, action, scene)


def proves_too_much(self, card, action, scene):
    return Change(entries=(Entry(scene.seat, action.number),), proof=str(card.data))


@pytest.mark.parametrize(
    ("parts", "field", "secret"),
    [
        ({"show": lambda self, card: {"odd": card.data % 2}}, "odd", "only chance falls otherwise"),
        ({"show": lambda self, card: {"best": highest(card)}}, "best", "sends"),
        ({"show_to": lambda self, card, seat: {"best": highest(card)}}, "best", "sends"),
        ({"touch": refuses_a_taken_number}, "refusals", "sends"),
        ({"touch": proves_too_much}, "proof", "only chance falls otherwise"),
    ],
    ids=["chance", "answers", "to_one_seat", "refusal", "proof"],
)
def test_a_leak_is_found_with_no_clause_about_it_and_can_be_declared(parts, field, secret):
    breach = breach_of(hunch(**parts))
    assert list(breach.broken) == ["leak"]
    assert secret in breach.broken["leak"]
    assert f"can tell from `{field}`" in str(breach)
    assert f'return "{field}" from Hunch.discloses' in str(breach)
    check_instrument(hunch(**parts, discloses=lambda *_: [field]), examples=10)


def test_a_disclosure_to_some_seats_does_not_excuse_a_leak_to_the_rest():
    leaky = hunch(
        show=lambda self, card: {"best": highest(card)},
        discloses=lambda self, card, seat: ["best"] if card.values_of(seat) else [],
    )
    assert list(breach_of(leaky).broken) == ["leak"]


def test_an_anonymous_card_that_stores_its_authors_is_found():
    signed = hunch(
        arm=lambda self, knobs, scene: Setup(scene.everyone, 0, anonymous=True),
        touch=lambda self, card, guess, scene: Change(
            (Entry(scene.seat, guess.number * int(scene.seat[1:])),)
        ),
    )
    breach = breach_of(signed)
    assert list(breach.broken) == ["anonymity"]
    assert "`scene.seat`" in str(breach)


def test_a_card_that_waits_for_ever_strands():
    breach = breach_of(hunch(arm=lambda *_: Setup(data=1), awaits=lambda *_: ["s1"]))
    assert list(breach.broken) == ["strands"]
    assert "Setup(who=…)" in str(breach)


def test_a_clause_broken_under_one_setting_is_shown_with_that_knob_and_the_fewest_moves():
    def awaits(self, card):
        return card.who if card.knobs.pace == "sudden" else Hunch.awaits(self, card)

    breach = breach_of(hunch(awaits=awaits, sample={"loud": True}))
    assert breach.broken == {"one_each": "Each seat guesses once."}
    assert "with the knobs {'pace': 'sudden'}" in str(breach)
    assert [step.do for step in breach.trial.steps] == ["arm", "touch", "touch", "wait"]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"touch": lambda *_: Change(state="melted")}, "from `open` to `melted`"),
        ({"close": lambda *_: Change(state="melted")}, "from `open` to `melted`"),
        ({"close": lambda *_: Change()}, "closing must move the card on"),
    ],
    ids=["touch", "close", "stays_open"],
)
def test_a_step_outside_the_declared_stages_is_named(parts, cause):
    breach = breach_of(hunch(**parts))
    assert list(breach.broken) == ["stages"]
    assert cause in str(breach)


@pytest.mark.parametrize(
    ("data", "advice"),
    [(random.Random(0).random, "declared types"), (count().__next__, "only from `scene`")],
    ids=["wrong_type", "own_state"],
)
def test_a_card_that_does_not_replay_is_found(data, advice):
    breach = breach_of(hunch(arm=lambda self, knobs, scene: Setup(scene.everyone, data())))
    assert list(breach.broken) == ["replay"]
    assert advice in str(breach)


@pytest.mark.parametrize("method", ["touch", "close", "show", "show_to", "result"])
def test_an_exception_is_reported_with_its_message_and_line(caplog, method):
    def fail(*_):
        raise KeyError("oops")

    breach = breach_of(hunch(**{method: fail}))
    assert list(breach.broken) == ["mishap"]
    assert f"KeyError at {__file__}:{fail.__code__.co_firstlineno + 1}" in str(breach)
    assert "'oops'" in str(breach)
    assert caplog.records == []


def test_an_arm_that_raises_keeps_its_traceback_and_names_the_knobs():
    broken = hunch(arm=lambda self, knobs, scene: Setup(scene.everyone, 1 // (not knobs.loud)))
    with pytest.raises(ZeroDivisionError, match=r"with the knobs \{'loud': True\}"):
        check_instrument(broken)


def test_a_shown_field_that_is_the_rooms_is_named():
    assert "rename them: title" in str(breach_of(hunch(show=lambda *_: {"title": "Hunch"})))


def test_a_template_that_raises_fails_although_a_room_would_hide_it(tmp_path):
    breach = breach_of(
        hunch(__module__=module_beside(tmp_path, "card.html", b"{{ 1 // card.guesses|length }}"))
    )
    assert f"ZeroDivisionError at {tmp_path / 'card.html'}:1" in breach.broken["mishap"]


def refuses_sudden(self, knobs, scene):
    if knobs.pace == "sudden":
        raise Refusal("no", Text("Never."))
    return Hunch.arm(self, knobs, scene)


@pytest.mark.parametrize(
    ("parts", "gap"),
    [
        ({"sample": {"pace": "glacial"}}, "refuses its own `sample`"),
        ({"contract": ()}, "`contract` needs at least one Clause"),
        ({"arm": refuses_sudden}, "no card could be armed with `pace` = 'sudden'"),
        ({"stages": {**Hunch.stages, "lost": ()}}, "no card reached the stage `lost`"),
        ({"arm": lambda *_: Setup(data=1)}, "the action `guess` was never accepted"),
    ],
)
def test_what_could_not_be_tested_does_not_pass(parts, gap):
    with pytest.raises(AssertionError, match=gap):
        check_instrument(hunch(**parts), examples=10)
