"""An uploaded cartridge is untrusted: whatever it does is refused or folded within a memory cap."""

import tracemalloc
from contextlib import contextmanager

import pytest

from tablehost import limits
from tests.support.cartridges import faults, lines, started, written

MEGABYTES = 24
WIDE = "[copies(1, 9000)]"


@contextmanager
def capped():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < MEGABYTES * 2**20
    finally:
        tracemalloc.stop()


def doubling(first):
    return f"a0: &a0 {first}\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))


MANY_FACTS = ", ".join(f"f{n}: '{'+'.join('1' * 30)}'" for n in range(30))
REFUSED = {
    "long": ("#" * (limits.CARTRIDGE.most + 1), "at most"),
    "brackets": ("a: " + "[" * 60, "nested"),
    "own alias": ("a: &a [*a]", "nested"),
    "values": (doubling("x"), "aliases"),
    "text": (doubling("x" * 5000), "aliases"),
    "steps": (written("{do: [" * 30 + "tell: Hi" + "]}" * 30), "nested"),
    "expression": (written(f"set: {{shown: '{'-' * 490}1'}}"), "nested at most"),
    "power": (written("set: {shown: 9 ** 9 ** 9}"), "cannot"),
    "method": (written("set: {shown: \"''.join(living)\"}"), "cannot"),
    "start": (written().replace("start: 0", f"start: [&r [{'0,' * 50}], {'*r,' * 50}]"), "facts start"),
    "moments": (
        written(*["moment: m"] * 100, rest="moments:\n  m: {kind: voice, directive: Go., stock: Go., ")
        + f"facts: {{{MANY_FACTS}}}}}",
        "too large",
    ),
}


@pytest.mark.parametrize(("source", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_file_that_expands_without_end_is_refused(source, cause):
    with capped():
        assert cause in faults(source)[0]


def test_a_file_of_faults_is_not_read_to_its_end():
    assert len(faults(written(*(f"tell: '{{x{n}}}'" for n in range(300))))) < 300


FOLDED = {
    "goto": ["{if: living, goto: play}"],
    "notices": ["{repeat: 80000, do: [tell: Hi]}"],
    "long notices": [f"{{repeat: 900, do: [tell: {'x' * 8000}]}}"],
    "text": ["set: {shown: \"'ab'\"}", "{repeat: 99, do: [set: {shown: shown + shown}]}"],
    "list": ["{repeat: 99, do: [set: {shown: '[shown, shown]'}]}"],
    "depth": ["{repeat: 999, do: [set: {shown: '[shown]'}]}"],
    "number": ["set: {shown: 9}", "{repeat: 99, do: [set: {shown: shown * shown}]}"],
    "copies": ["set: {shown: 'copies(copies(1, 20000), 20000)'}"],
    "comparisons": [
        f"set: {{shown: '{WIDE}', hidden: '{WIDE}'}}",
        "set: {hidden: 'count([shown == hidden for n in copies(0, 9000)])'}",
    ],
    "loop": ["{for_each: n, in: 'copies(copies(1, 100), 1000)', do: [set: {shown: 1}]}"],
    "cards": ["{repeat: 999, do: [{deposit: {seconds: 60}, alongside: true}]}"],
}


@pytest.mark.parametrize("steps", FOLDED.values(), ids=FOLDED)
def test_a_flow_that_runs_away_folds(steps):
    source = written(*steps)
    with capped():
        table = started(source)
    assert table.room.game.over
    assert "could not go on" in lines(table)[-1]


@pytest.mark.parametrize("quiet", [False, True])
def test_a_flow_that_only_talks_to_itself_folds(quiet):
    table = started(written("{repeat: 5000, do: [{wait: time, seconds: 2}]}", quiet=quiet))
    table.wait(1201)
    assert "Nobody acted" in lines(table)[-1]
