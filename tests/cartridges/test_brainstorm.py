from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehost.room import codec
from tablehost.testing import QuietModel
from tablehost.web import export
from tablehost_cartridges.filing import filed
from tests.support.cartridges import REGISTRY, card, lines, read, send
from tests.support.evening import Evening
from tests.support.gatherings import begin, compose, finish, game, gathered, pick, put

IDEAS = ["Soup on Fridays", "s2", "Walk at noon", "Walk at noon", "=1+1 {question}", "Quiet room"]
OTHERWISE = list(zip(["s3", "s2", "s3", "s3", "s1", "s3"], reversed(IDEAS), strict=True))
WRITTEN = list(zip(["s1", "s1", "s2", "s2", "s3", "s3"], IDEAS, strict=True))


def writing(people=3, **options):
    table = gathered("brainstorm", people, **options)
    compose(table, "s1", text="How do we make lunch better?")
    return table


def grouping(**options):
    table = writing(**options)
    for seat, idea in WRITTEN:
        put(table, seat, idea)
    finish(table)
    return table


def board(table):
    return card(table, "board").knobs.rows


def exported(table, seat, form):
    live = SimpleNamespace(id="ROOM", view=table.view, history=lambda seat: [table.view(seat).stream])
    return export.response(live, seat, form, "en").get_data(as_text=True)


def test_a_session_runs_from_question_to_owners_and_exports_whole():
    table = grouping()
    numbered = [row[0] for row in board(table)]
    compose(table, "s1", groups=["Food: 1, 2, 99", "Air: 3"])
    put(table, "s3", "air：2、4")
    finish(table)
    assert board(table) == [
        [group, idea] for group, idea in zip(["Food", "Air", "Air", "Air", "", ""], numbered, strict=True)
    ]
    finish(table)
    assert card(table, "vote").knobs.options == ["[Food]", "[Air]", *numbered[4:]]
    pick(table, s1=["[Air]", "[Food]"], s2=["[Air]"], s3=[])
    pick(table, s1=[], s2=["[Air]"], s3=[])
    put(table, "s2", "Book the park by Friday")
    assert (game(table)["winner"], game(table)["winners"]) == ("planned", [])
    assert board(table) == [["[Air]", "s2", "Book the park by Friday"], ["[Food]", "no_owner", "no_step"]]
    assert sorted(idea.partition(". ")[2] for idea in numbered) == sorted(IDEAS)
    sheet = exported(table, "s3", "csv")
    for part in (
        "lunch better?",
        *numbered,
        f"[Air] {numbered[1]}",
        "Votes: 2",
        "Bo: Book the park by Friday",
    ):
        assert part in sheet


def test_an_idea_too_long_for_the_ballot_is_refused_and_not_cut():
    table = writing()
    move = {"do": "touch", "target": card(table, "deposit").handle, "action": "deposit", "text": "x" * 151}
    assert table.send("s2", move).code == "too_long"


def test_a_correction_that_moves_nothing_is_explained_and_asked_again():
    table = grouping()
    compose(table, "s1", groups=["Food: 1, 2"])
    put(table, "s2", "that is wrong")
    finish(table)
    assert game(table)["phase"] == "correcting"
    assert any("No idea moved" in line for line in lines(table))


def test_quiet_writing_is_not_idleness():
    table = writing(writing_minutes=20)
    table.wait(1150)
    put(table, "s2", "A late thought")
    table.wait(50)
    assert card(table, "vote").knobs.options == ["1. A late thought"]


@pytest.mark.parametrize("vote_on", ["whole_groups", "single_ideas"])
def test_a_full_room_of_long_ideas_loses_none(vote_on):
    table = writing(100, ideas_each=10, vote_on=vote_on)
    ideas = [f"{n:03} ".ljust(150, "x") for n in range(500)]
    for n, idea in enumerate(ideas):
        put(table, f"s{n % 100 + 1}", idea)
    compose(table, "s1", groups=["Most: 1-400"])
    table.wait(120)
    options = card(table, "vote").knobs.options
    pick(table, **{f"s{n}": [options[n]] for n in range(1, 101)})
    first = card(table, "vote").knobs.options[:2]
    pick(table, **{f"s{n}": first for n in range(1, 101)})
    for seat in [*table.room.seats] * 2:
        put(table, seat, "y" * 150)
    assert game(table)["winner"] == "planned"
    told = "\n".join(lines(table))
    assert all(idea in told for idea in ideas)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=5), max_size=8), st.lists(st.text("ab 0129:：,-\n", max_size=20)))
def test_no_filing_drops_or_rewords_an_item(things, instructions):
    kept = sorted(item for _, item in filed(things, instructions))
    assert kept == [f"{n}. {thing}" for n, thing in enumerate(things, 1)]


@pytest.mark.parametrize(
    "typed", ["Q3: 1, 2", "Q3：１、２", "“Q3: 1-2”", "Q3: #1 and #2", "Old: 1-3; Q3: 1 2; 3"]
)
def test_groups_are_read_as_people_type_them(typed):
    assert [heading for heading, _ in filed(["a", "b", "c"], [typed])] == ["Q3", "Q3", ""]


class Loaded(Random):
    """Gives the same salts, and shuffles to one order from any, so two worlds can be compared exactly."""

    def randbytes(self, n):
        return bytes(n)

    def shuffle(self, things):
        things.sort(key=repr)


def world(written, pause, abort, registry=REGISTRY):
    """All that the others can see of a session in which these seats wrote these ideas. Dee writes none."""
    answers = {"text": "Noted.", "groups": ["Walks: 5, 6"]}

    def answer(call):
        return {name: value for name, value in answers.items() if name in call.schema["properties"]}

    table = Evening(registry, lambda seat: QuietModel(answer=answer), personas=1)
    table.chance, host = Loaded(0), table.personas[0]
    begin(table, "brainstorm", host)
    compose(table, "s1", text="Lunch?")
    table.settle()
    until, frames = table.now + 200, []
    for seat, idea in written:
        table.wait(pause)
        put(table, seat, idea)
        table.think()
        frames += [table.sight("s4"), table.sight(host)]
    table.wait(until - table.now)
    if abort:
        send(table, "s1", "abort")
    table.settle(100)
    table.settle()
    assert all(idea in table.sight("s4") for idea in IDEAS)
    return {
        "frames": frames,
        "room": [table.sight(seat) for seat in table.room.seats],
        "prompts": [told.text for told in table.told],
        "exports": [exported(table, "s1", form) for form in ("json", "csv", "md")],
        "ledger": [codec.store(row) for row in table.ledger],
        "snapshot": codec.store(table.room),
    }


@pytest.mark.parametrize("abort", [False, True])
def test_nothing_ties_an_idea_to_its_author(abort):
    one, other = world(WRITTEN, 3, abort), world(OTHERWISE, 25, abort)
    assert abort or any("Quiet room" in prompt for prompt in one["prompts"])
    for place in one:
        assert one[place] == other[place], place


def test_the_two_worlds_differ_everywhere_once_ideas_carry_names():
    named = read(REGISTRY.cartridges["brainstorm"].source.replace("anon: true", "anon: false"))
    registry = replace(REGISTRY, cartridges={"brainstorm": named})
    one, other = world(WRITTEN, 3, False, registry), world(OTHERWISE, 3, False, registry)
    assert [place for place in one if one[place] == other[place]] == []
