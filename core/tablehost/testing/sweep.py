"""Knob settings, generated from an instrument's own knob model and sample."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any
from zlib import crc32

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from tablehost.plugins.forms import Field, fields_of
from tablehost.room.cards import AnyInstrument
from tablehost.testing.runner import SEATS, WORDS

SAMPLE_TRIALS = 20
_TRIALS_A_SETTING = 4
_NUMBERS = (1, 2, 3, 6, 20)


def each_setting(
    instrument: AnyInstrument, play: Callable[[Mapping[str, Any], int], bool]
) -> Iterator[tuple[str, object]]:
    """Play the sample with one knob turned at a time. Yields each choice or flag that could not be armed."""
    fields, sample = fields_of(instrument.knobs), instrument.sample
    turns = [(f, value) for f in fields for value in (*_settings(f), *_known(instrument, f))]
    for number, (field, value) in enumerate(turns):
        needed = field.kind in ("flag", "choice")
        seed = SAMPLE_TRIALS + number * _TRIALS_A_SETTING
        # A setting may need another to go with it, as a timer needs its seconds.
        escorts = [{}, *({other.name: v} for other, v in turns if needed and other is not field)]
        for escort in escorts:
            knobs = {**sample, **escort, field.name: value}
            if [n for n in range(_TRIALS_A_SETTING) if play(knobs, seed + n)]:
                break
        else:
            if needed:
                yield field.name, value


def mixtures(instrument: AnyInstrument, examples: int) -> list[tuple[dict[str, object], int]]:
    """Knobs, each with a seed for its moves. They are the same on every run."""
    fields = fields_of(instrument.knobs)
    found: list[tuple[dict[str, object], int]] = []

    def values(field: Field) -> st.SearchStrategy[object]:
        known = _known(instrument, field)
        return st.sampled_from(known).flatmap(_like) | _values(field) if known else _values(field)

    knobs = st.fixed_dictionaries(
        {field.name: values(field) for field in fields if field.required},
        optional={field.name: values(field) for field in fields if not field.required},
    )

    # The kit shrinks a failure itself, because it can drop moves as well as knobs.
    @settings(
        max_examples=examples,
        phases=[Phase.generate],
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(knobs, st.integers(0, 2**16))
    def gather(knobs: dict[str, object], seed: int) -> None:
        # Hypothesis favours a few small numbers, which would give most mixtures the same moves.
        found.append((knobs, crc32(repr(knobs).encode(), seed)))

    gather()
    return found


def _known(instrument: AnyInstrument, field: Field) -> list[object]:
    """Values that the author wrote down, which are the only guide to a text with a grammar of its own."""
    known = list(instrument.knobs.model_fields[field.name].examples or ())
    if field.name in instrument.sample:
        known.append(instrument.sample[field.name])
    if field.kind == "text" and field.default:
        known.append(field.default)
    return known


def _like(value: object) -> st.SearchStrategy[object]:
    """The value, or a text with other numbers in it: `2d6+1` leads to `3d20+2`."""
    if not isinstance(value, str):
        return st.just(value)
    numbers = st.sampled_from(_NUMBERS).map(str)
    parts = [st.just(p) | numbers if p.isdecimal() else st.just(p) for p in re.split(r"(\d+)", value)]
    return st.tuples(*parts).map("".join)


def _settings(field: Field) -> Sequence[object]:
    """The settings of a knob that are always tried, so that none is missed by chance."""
    match field.kind:
        case "flag":
            return [False, True]
        case "choice":
            return [choice.value for choice in field.choices]
        case "number":
            least = field.least or 0
            most = least + 100 if field.most is None else field.most
            return sorted({min(n, most) for n in (least, least + 1, least + 2, least + 45, most)})
        case "seats":
            return [list(SEATS[:1]), list(SEATS[1:3])]
    return []


def _values(field: Field) -> st.SearchStrategy[object]:
    words, least = st.sampled_from(WORDS), field.least or 0
    match field.kind:
        case "flag" | "choice" | "number":
            return st.sampled_from(_settings(field))
        case "choices":
            choices = st.sampled_from([choice.value for choice in field.choices])
            return st.lists(choices, min_size=least, max_size=field.most, unique=True)
        case "seats":
            return st.lists(st.sampled_from(SEATS), min_size=least)
        case "list":
            distinct = st.lists(words, min_size=min(least, len(WORDS)), unique=True)
            # Seat ids too, because games put people on a list.
            return distinct | st.just(list(SEATS)) | st.lists(words, min_size=least + 8, max_size=least + 16)
        case "grid":
            return st.lists(st.lists(words, max_size=3), min_size=least, max_size=least + 3)
    return words
