import subprocess
import sys

import pytest
from msgspec.structs import replace

from tablehost import Change, Entry, Setup, fields_of
from tablehost.testing import Breach, check_instrument, check_trial, run_trial
from tablehost_instruments import register_instruments
from tablehost_instruments.board import Board
from tablehost_instruments.clock import Clock
from tablehost_instruments.deal import Deal
from tablehost_instruments.vote import Vote

BUNDLED = list(register_instruments())
each_instrument = pytest.mark.parametrize("instrument", BUNDLED, ids=lambda instrument: instrument.id)


@each_instrument
def test_it_keeps_its_contract_under_every_knob(instrument):
    check_instrument(instrument)


@each_instrument
def test_it_speaks_both_languages(instrument):
    fields = [field for form in (instrument.knobs, *instrument.actions.values()) for field in fields_of(form)]
    texts = [instrument.name, instrument.summary, instrument.use, *instrument.neighbours.values()]
    texts += [clause.text for clause in instrument.contract]
    texts += [text for f in fields for text in (f.label, f.hint, *(c.label for c in f.choices)) if text]
    assert [text for text in texts if text.en == text.zh] == []


def altered(base, **parts):
    return type(base.__name__, (base,), parts)()


def after(base, method, amend):
    """An instrument whose `method` has its answer amended."""
    sound = getattr(base, method)
    return altered(base, **{method: lambda self, *args: amend(sound(self, *args), *args)})


def hands(card):
    return {entry.seat: entry.value for entry in card.entries}


BROKEN = [
    ("no_copy_twice", after(Deal, "arm", lambda setup, knobs, _: replace(setup, data=tuple(knobs.deck)))),
    ("never_redone", after(Deal, "close", lambda change, *_: replace(change, data=("Joker",)))),
    (
        "hands_reach_their_readers",
        after(
            Deal,
            "show_to",
            lambda own, card, _: {"hands": hands(card)} if card.knobs.visibility == "others" else own,
        ),
    ),
    ("nothing_else_tells", after(Deal, "show", lambda shown, card: {**shown, "top": card.data[:1]})),
    (
        "nothing_else_tells",
        after(
            Deal, "show", lambda shown, card: {**shown, "deck": card.knobs.deck} if "deck" in shown else shown
        ),
    ),
    ("revealed_on_purpose", after(Deal, "close", lambda *_: Change(state="revealed"))),
    (
        "no_standings_first",
        after(Vote, "show", lambda shown, card: {**shown, "hot": Vote().result(card).top}),
    ),
    ("one_final_ballot", altered(Vote, awaits=lambda self, card: card.who)),
    (
        "ballots_are_legal",
        altered(
            Vote,
            touch=lambda self, card, pick, scene: Change(entries=(Entry(scene.seat, tuple(pick.options)),)),
        ),
    ),
    ("closing_publishes", after(Vote, "show", lambda shown, _: {k: shown[k] for k in shown if k != "picks"})),
    ("anonymous_throughout", after(Vote, "arm", lambda setup, *_: replace(setup, anonymous=False))),
    ("same_for_all", altered(Board, show_to=lambda self, card, seat: {"text": seat})),
    ("write_replaces", altered(Board, panel=None)),
    (
        "not_echoed",
        altered(
            Board,
            recorded=True,
            stages={"open": ("closed",), "closed": ()},
            close=lambda *_: Change(state="closed"),
        ),
    ),
    ("counters_add_up", altered(Board, touch=lambda *_: Change())),
    ("one_countdown", altered(Clock, panel=None)),
    ("servers_time", after(Clock, "arm", lambda setup, *_: replace(setup, seconds=setup.seconds + 1))),
    ("rings_once", altered(Clock, close=lambda *_: Change(state="rung"))),
    ("stages", altered(Clock, close=lambda *_: Change(state="melted"))),
    ("strands", altered(Vote, arm=lambda *_: Setup(), awaits=lambda *_: ["s1"], contract=Vote.contract[:1])),
    ("replay", after(Deal, "arm", lambda setup, *_: replace(setup, data=list(setup.data)))),
    ("mishap", altered(Clock, show_to=lambda *_: 1 / 0)),
]


@pytest.mark.parametrize(("broken", "instrument"), BROKEN, ids=[name for name, _ in BROKEN])
def test_the_kit_catches_an_instrument_that_breaks_its_word(broken, instrument):
    with pytest.raises(Breach) as breach:
        check_instrument(instrument)
    assert broken in breach.value.broken


def test_every_clause_has_been_seen_to_fail():
    assert {clause.id for i in BUNDLED for clause in i.contract} <= {name for name, _ in BROKEN}


def test_a_sample_that_cannot_be_armed_fails_the_kit():
    with pytest.raises(AssertionError, match="refuses its own `sample`"):
        check_instrument(altered(Vote, sample={}))


def test_trials_repeat_and_cover_an_evenings_accidents():
    trials = [run_trial(Vote(), Vote.sample, seed) for seed in range(40)]
    assert str(run_trial(Vote(), Vote.sample, 7)) == str(trials[7])
    tried = {(step.do, step.answer.ok) for trial in trials for step in trial.steps}
    assert tried >= {(do, True) for do in ("touch", "leave", "join", "wait", "restart", "close", "away")}
    assert tried >= {("touch", False), ("close", False), ("reveal", False)}
    for trial in trials:
        check_trial(trial)


def test_loading_the_instruments_needs_no_test_library():
    code = (
        "import sys, tablehost_instruments; list(tablehost_instruments.register_instruments());"
        "print(sorted({'hypothesis', 'pytest'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
