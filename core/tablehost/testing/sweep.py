"""Knob settings, generated from an instrument's own knob model and sample."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from zlib import crc32

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tablehost.plugins.forms import Field, fields_of
from tablehost.room.cards import AnyInstrument
from tablehost.testing.runner import SEATS, WORDS

_SAMPLE_TRIALS = 20
_TRIALS_A_SETTING = 4


def sweep(instrument: AnyInstrument, play: Callable[[Mapping[str, Any], int], None], examples: int) -> None:
    """Call `play` with knobs and a seed. The calls are the same on every run."""
    fields, sample = fields_of(instrument.knobs), instrument.sample
    varied = [{**sample, field.name: value} for field in fields for value in _settings(field)]
    for seed, knobs in enumerate([sample] * _SAMPLE_TRIALS + varied * _TRIALS_A_SETTING):
        play(knobs, seed)

    def values(field: Field) -> st.SearchStrategy[object]:
        return st.just(sample[field.name]) | _values(field) if field.name in sample else _values(field)

    mixtures = st.fixed_dictionaries(
        {field.name: values(field) for field in fields if field.required},
        optional={field.name: values(field) for field in fields if not field.required},
    )

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(mixtures, st.integers(0, 2**16))
    def mixed(knobs: dict[str, object], seed: int) -> None:
        # Hypothesis favours a few small numbers, which would give most mixtures the same moves.
        play(knobs, crc32(repr(knobs).encode(), seed))

    mixed()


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
