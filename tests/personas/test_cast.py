"""The bundled cast, and finding one of them."""

import re

import pytest

from tablehost import LANGS, limits, load_registry
from tablehost_personas.cast import read_cast
from tablehost_personas.library import search

CAST = read_cast()
HAN = "\u3000-\u303f\u4e00-\u9fff\uff00-\uff20"


@pytest.fixture(scope="module")
def registry():
    return load_registry()


def test_the_whole_cast_is_installed_under_names_of_its_own(registry):
    assert len(CAST) >= 6
    assert all(registry.personas[persona.id] == persona for persona in CAST)
    assert len({persona.name[lang] for persona in CAST for lang in LANGS}) == 2 * len(CAST)
    assert len({persona.emblem for persona in CAST}) == len(CAST)
    assert any(not persona.facilitates for persona in CAST)


@pytest.mark.parametrize("persona", CAST, ids=lambda persona: persona.id)
def test_a_persona_is_written_in_both_languages_and_quotes_no_speech(persona):
    assert "model-written" in persona.credit
    assert len(persona.name.en) <= limits.NAME.most
    for text in (persona.name, persona.summary, persona.character, persona.manner):
        assert text.en.isascii()
        assert re.fullmatch(f"[{HAN}]+", text.zh), "no Latin letters, and no spaces from YAML's folding"
        assert not re.search('["“”「」]', text.en + text.zh)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("marlow", "marlow"),
        ("Marlwo", "marlow"),
        ("ＺＩＧ", "ziggy"),
        ("someone to run a trivia night", "ziggy"),
        ("intervewer", "thorne"),
        ("I want to practise a job interview", "thorne"),
        ("facilitate our retro", "ines"),
        ("a first date", "rowan"),
        ("we are one player short", "pip"),
        ("老麦", "marlow"),
        ("鹊", "pip"),
        ("想找个人帮我练面试", "thorne"),
        ("开会复盘", "ines"),
        ("相亲", "rowan"),
        ("找个coach", "dot"),
    ],
)
def test_loose_words_find_the_persona_that_fits(registry, query, first):
    assert search(registry, query)[0].id == first


@pytest.mark.parametrize("query", ["submarine", "量子力学", "?!", "the", "x" * 100_000], ids=lambda q: q[:9])
def test_words_that_fit_nobody_find_nobody(registry, query):
    assert search(registry, query) == []


def test_no_search_finds_a_persona_that_is_not_discoverable(registry):
    (hidden,) = (persona for persona in CAST if not persona.discoverable)
    assert len(search(registry, " ")) == len(registry.personas) - 1
    for query in ("", hidden.name.en, hidden.name.zh, hidden.summary.en, *hidden.tags):
        assert hidden not in search(registry, query)
