"""Inputs that once crashed a parser or kept it busy for seconds."""

import json
import unicodedata

import pytest

from tablehost import Refusal, folded
from tablehost.plugins.typed import split_items, split_rows
from tablehost_cartridges.word_file import read_words
from tests.fuzz.targets import TARGETS
from tests.support.cartridges import FIRST_STEP, faults, lines, started, written


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_the_fuzzer_starts_from_inputs_that_are_taken(target):
    assert target.refusal(target.seeds()[0]) is None
    assert target.refusal(b'"\xff' + b"x" * 300 + b":\n1. \x00")


@pytest.mark.parametrize(
    "step",
    [
        r'tell: "\ud800"',
        r'{"\ud800": 1}',
        r"""tell: '{"\ud800"}'""",
    ],
)
def test_half_a_character_is_a_fault_on_its_line(step):
    (fault,) = faults(written(step))
    assert fault.startswith(f"trial.yaml:{FIRST_STEP}: ")
    assert "half of a character" in fault


def test_an_emoji_escaped_as_json_writes_it_is_one_character():
    assert "Hello 🎲" in lines(started(written(json.dumps({"tell": "Hello 🎲"}))))


@pytest.mark.parametrize(
    ("source", "cause"), [(r'id: "\UFFFFFFFF"', "not valid YAML"), ('"[key]": 1', "unknown word `[key]`")]
)
def test_what_the_libraries_stumble_on_is_a_fault(source, cause):
    assert any(cause in fault for fault in faults(source))


@pytest.mark.parametrize("split", [split_items, split_rows])
def test_a_long_list_is_refused_before_its_items_are_read(split):
    assert len(split("a|\n" * 500, "options")) == 500
    with pytest.raises(Refusal, match="at most 500 items"):
        split("a|\n" * 40_000, "options")


def test_entries_between_semicolons_count_towards_a_word_lists_limit():
    entries = [f"tea{n},rum" for n in range(2_001)]
    assert len(read_words(";".join(entries[1:]), 2)[0]) == 2_000
    with pytest.raises(Refusal, match="at most 2,000"):
        read_words(";".join(entries), 2)


@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0301\uff9e"])
def test_a_pile_of_combining_marks_is_never_sorted_whole(monkeypatch, marks):
    sizes, normalize = [], unicodedata.normalize

    def measured(form, text):
        sizes.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert folded("Ｅ\u0301 " + marks * 30_000).startswith("é ")
    assert split_items("e\u0301\n" + marks * 30_000, "options")[0] == "é"
    assert max(sizes) < 100
