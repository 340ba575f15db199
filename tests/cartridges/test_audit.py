"""Each law rejects a ledger that was doctored to break it, and that law alone."""

from random import Random

import pytest
from msgspec.structs import replace

from tablehost import Entry, Text, events, load_registry
from tablehost_cartridges.audit import audit
from tablehost_cartridges.dry_game import DryGame, Evening
from tablehost_cartridges.dry_moves import Habits
from tablehost_cartridges.laws import LAWS

REGISTRY = load_registry()
GAME = REGISTRY.cartridges["undercover"]
DOCTORS = []


def played(seed, hosted):
    game = DryGame(REGISTRY, GAME, Evening("en", 6, 6, hosted=hosted, habits=Habits(tap=0.5)), Random(seed))
    game.play()
    return game.table.ledger


def places(ledger, kind, /, **fields):
    return [
        n
        for n, (_, event) in enumerate(ledger)
        if isinstance(event, kind) and all(getattr(event, name) == value for name, value in fields.items())
    ]


def armed(ledger, kind):
    return [n for n in places(ledger, events.Armed) if ledger[n][1].card.kind == kind]


def change(ledger, n, **fields):
    ledger[n] = (ledger[n][0], replace(ledger[n][1], **fields))


def insert(ledger, n, event):
    ledger.insert(n, (ledger[n][0], event))


@pytest.fixture(scope="module")
def honest():
    """A hosted game in which the first ballot puts someone out, and play goes on."""
    for seed in range(100):
        ledger = played(seed, hosted=True)
        votes, outs = armed(ledger, "vote"), places(ledger, events.Noted, what="eliminate")
        if len(votes) > 1 and outs[0] < votes[1]:
            return ledger
    raise AssertionError("no game had a second round")


def breaks(*laws):
    def register(doctor):
        DOCTORS.append(pytest.param(doctor, set(laws), id=doctor.__name__))

    return register


def first_out(ledger):
    return ledger[places(ledger, events.Noted, what="eliminate")[0]][1].facts["players"][0]


@breaks("one_ending")
def a_second_ending(ledger):
    ledger.append(ledger[places(ledger, events.Noted, what="ending")[0]])


@breaks("one_ending")
def the_winner_changes(ledger):
    at, last = ledger[places(ledger, events.Advanced)[-1]]
    change(ledger, places(ledger, events.Advanced)[-1], over=False)
    ledger.append((at, replace(last, state=replace(last.state, winners=()))))


@breaks("secrets_kept")
def the_deal_opens_early_under_a_forged_note(ledger):
    n = armed(ledger, "vote")[0]
    insert(ledger, n, events.Staged("deal#1", "revealed"))
    insert(ledger, n, events.Noted("reveal", {"card": "deal#1"}))


@breaks("secrets_kept")
def the_ending_publishes_nothing(ledger):
    del ledger[places(ledger, events.Staged, state="revealed")[0]]


@breaks("true_tallies")
def a_pick_differs_from_the_one_counted(ledger):
    n = places(ledger, events.Entered, handle="vote#1")[0]
    (entry,) = ledger[n][1].entries
    change(ledger, n, entries=(Entry(entry.seat, (entry.seat,)),))


@breaks("true_tallies")
def the_host_is_told_a_false_count(ledger):
    n = next(n for n in places(ledger, events.Noted, what="moment") if ledger[n][1].facts["moment"] == "out")
    note = ledger[n][1].facts
    change(
        ledger, n, facts=note | {"facts": {k: 99 if type(v) is int else v for k, v in note["facts"].items()}}
    )


@breaks("true_tallies")
def a_notice_names_the_wrong_player(ledger):
    names = {event.seat.id: event.seat.name for _, event in ledger if isinstance(event, events.Joined)}
    name = names.pop(first_out(ledger))
    after = places(ledger, events.Noted, what="eliminate")[0]
    n = next(n for n in places(ledger, events.Posted, kind="notice") if n > after)
    change(ledger, n, text=Text(ledger[n][1].text.en.replace(name, next(iter(names.values())))))


@breaks("votes_undisturbed")
def a_secret_is_disclosed_mid_vote(ledger):
    insert(ledger, armed(ledger, "vote")[0] + 1, events.Noted("disclose", {"facts": ["shown_side"]}))


@breaks("votes_undisturbed", "secrets_kept")
def the_deal_opens_mid_vote(ledger):
    insert(ledger, armed(ledger, "vote")[0] + 1, events.Staged("deal#1", "revealed"))


@breaks("waits_met")
def the_ballot_opens_before_a_player_has_spoken(ledger):
    spoke = places(ledger, events.Posted, kind="say", seat="s2")
    tapped = places(ledger, events.Noted, what="tapped", facts={"player": "s2"})
    del ledger[min(spoke + tapped)]


@breaks("waits_met")
def the_wait_is_left_out(ledger):
    end = armed(ledger, "vote")[0]
    speech = [n for n in places(ledger, events.Advanced) if getattr(ledger[n][1].state.waiting, "speech", 0)]
    for n in sorted(speech + places(ledger, events.Noted, what="spoken"), reverse=True):
        if n < end:
            del ledger[n]


@breaks("dealt_first")
def there_is_no_deal(ledger):
    del ledger[armed(ledger, "deal")[0]]


@breaks("dealt_first")
def a_hand_is_not_from_the_deck(ledger):
    card = ledger[n := armed(ledger, "deal")[0]][1].card
    change(ledger, n, card=replace(card, entries=(Entry("s1", ("joker",)), *card.entries[1:])))


@breaks("out_stay_out")
def a_player_who_is_out_is_asked_to_speak(ledger):
    after = places(ledger, events.Noted, what="eliminate")[0]
    for n in places(ledger, events.Advanced):
        state = ledger[n][1].state
        if n > after and state.waiting and state.waiting.speech:
            waiting = replace(state.waiting, awaiting=(*state.waiting.awaiting, first_out(ledger)))
            change(ledger, n, state=replace(state, waiting=waiting))


@breaks("out_stay_out", "true_tallies")
def a_player_who_is_out_votes(ledger):
    insert(ledger, armed(ledger, "vote")[1] + 1, events.Entered("vote#2", (Entry(first_out(ledger), ()),)))


@breaks("phases_in_order")
def a_phase_is_entered_from_nowhere(ledger):
    n = places(ledger, events.Noted, what="phase", facts={"phase": "result"})[0]
    insert(ledger, n, ledger[n][1])


@pytest.mark.parametrize(("doctor", "laws"), DOCTORS)
def test_a_doctored_ledger_is_rejected_by_its_law(honest, doctor, laws):
    assert audit(honest, GAME) == []
    doctor(ledger := list(honest))
    assert {breach.rule for breach in audit(ledger, GAME)} & LAWS.keys() == laws


def test_every_law_has_a_ledger_that_breaks_it_alone():
    assert {law for case in DOCTORS if len(case.values[1]) == 1 for law in case.values[1]} == LAWS.keys()


def test_a_clause_bound_to_a_law_fails_with_it(honest):
    (clause,) = [each for each in GAME.contract if GAME.book.contract[each.id].law == "one_ending"]
    assert clause.check(honest)
    assert not clause.check(honest[: len(honest) // 2])
