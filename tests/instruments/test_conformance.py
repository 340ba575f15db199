import subprocess
import sys

import pytest
from msgspec.structs import replace

from tablehost import Change, Entry, fields_of
from tablehost.testing import Breach, check_instrument, check_trial, run_trial
from tablehost_instruments import register_instruments
from tablehost_instruments.board import Board
from tablehost_instruments.clock import Clock
from tablehost_instruments.deal import Deal
from tablehost_instruments.deposit import Deposit
from tablehost_instruments.pad import Pad
from tablehost_instruments.roll import Roll
from tablehost_instruments.spinner import Spinner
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


def listing(amend):
    return after(Deposit, "show", lambda shown, _: {**shown, "entries": amend(shown["entries"])})


def rigged(card, seat):
    return {field: spin | {"option": "?"} for field, spin in Spinner().show_to(card, seat).items()}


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
    ("entries_are_final", altered(Deposit, awaits=lambda self, card: card.who)),
    ("hidden_until_opened", after(Deposit, "show", lambda shown, card: {**shown, "all": card.entries})),
    ("opens_at_its_moment", altered(Deposit, close=lambda *_: Change(state="revealed"))),
    ("provably_unchanged", listing(lambda entries: [entry | {"salt": "00"} for entry in entries])),
    ("never_tallied", listing(lambda entries: list({e.get("text", e["hash"]): e for e in entries}.values()))),
    ("anonymous_throughout", after(Deposit, "show", lambda shown, _: {"silent": [], **shown})),
    ("envelope_waits", after(Deposit, "arm", lambda setup, *_: replace(setup, lasting=False))),
    ("yours_alone", altered(Pad, panel="room")),
    ("write_replaces", altered(Pad, touch=lambda self, card, write, _: Change(data=card.data + write.text))),
    (
        "leaves_no_trace",
        altered(
            Pad,
            recorded=True,
            stages={"open": ("closed",), "closed": ()},
            close=lambda *_: Change(state="closed"),
        ),
    ),
    ("true_dice", altered(Roll, touch=lambda self, card, _, scene: Change((Entry(scene.seat, (0,)),)))),
    ("one_final_throw", altered(Roll, awaits=lambda self, card: card.who)),
    ("stragglers_thrown_for", after(Roll, "close", lambda change, *_: replace(change, entries=()))),
    ("seen_as_promised", after(Roll, "show", lambda shown, card: {**shown, "all": card.entries})),
    ("at_once_or_handed", after(Roll, "arm", lambda setup, *_: replace(setup, who=setup.who[:1]))),
    (
        "ties_broken_openly",
        after(Roll, "close", lambda change, *_: replace(change, data=replace(change.data, tie_breaks=({},)))),
    ),
    ("lands_on_the_list", altered(Spinner, show_to=lambda self, card, seat: rigged(card, seat))),
    ("list_stays_whole", after(Spinner, "show", lambda shown, _: {**shown, "options": shown["options"][1:]})),
]


@pytest.mark.parametrize(("broken", "instrument"), BROKEN, ids=[name for name, _ in BROKEN])
def test_the_kit_catches_an_instrument_that_breaks_its_word(broken, instrument):
    with pytest.raises(Breach) as breach:
        check_instrument(instrument)
    assert broken in breach.value.broken


def test_every_clause_has_been_seen_to_fail():
    failed = {clause for name, broken in BROKEN for clause in broken.contract if clause.id == name}
    assert [(i.id, clause.id) for i in BUNDLED for clause in i.contract if clause not in failed] == []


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
