import re
from functools import cache, partial
from html import unescape
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown import markdown

from tablehost import LANGS, Clause, Instrument, Knobs, Label, Text, limits
from tablehost_site.manual import folder
from tablehost_site.pages import Unbuildable, pages
from tests.site.quiz import Buzzer, Press, alone, first_press_wins

PAGE = "instruments/buzzer.md"


def html_of(page):
    return markdown(page, extensions=["tables", "fenced_code", "admonition", "attr_list"])


def text_of(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html.replace("<wbr>", ""))).split())


def words(page):
    return text_of(html_of(page))


def test_an_instruments_page_holds_what_it_declares():
    english, chinese = (words(pages(alone(Buzzer()), lang)[PAGE]) for lang in LANGS)
    assert "seconds Time to answer a whole number, 1 to 86,400 30" in english
    assert "horn Horn chime Chime" in english
    assert (
        "The first press wins. Checked by tests.site.quiz.first_press_wins "
        "Compares the winner with the earliest entry."
    ) in english
    assert "klaxon" in english
    assert "作答时间 整数，1 至 86,400" in chinese
    assert "先按者胜。" in chinese


def test_renaming_a_knob_rewording_a_clause_and_adding_a_stage_change_the_pages():
    class Renamed(Knobs):
        patience: Annotated[int, Label("Patience", "耐心")] = 5

    class Changed(Instrument[Renamed, None, Press]):
        __init__ = Buzzer.__init__

    changed = Changed(
        contract=(Clause("first", Text("Whoever is quickest wins."), first_press_wins),),
        stages={"open": ("judging", "closed"), "judging": ("open", "closed"), "closed": ()},
    )
    site = pages(alone(changed), "en")
    assert "patience" in site[PAGE]
    assert "seconds" not in site[PAGE]
    assert "Whoever is quickest wins." in site["reference/contracts.md"]
    assert 'aria-label="open → judging; open → closed; judging → open; judging → closed"' in site[PAGE]
    assert site[PAGE].count("marker-end") == 4


def test_a_check_that_shares_a_function_may_name_itself():
    named = partial(first_press_wins)
    named.__name__ = "winner == first"
    contract = [Clause("a", Text("A."), named), Clause("b", Text("B."), partial(first_press_wins))]
    page = words(pages(alone(Buzzer(contract=contract)), "en")[PAGE])
    assert "A. Checked by winner == first B. Checked by tests.site.quiz.first_press_wins" in page


def test_a_neighbour_is_linked_if_it_is_installed_and_only_named_if_not():
    gong = Buzzer(id="gong", name=Text("Gong", "锣"))
    buzzer = Buzzer(neighbours={"gong": Text("It has no winner."), "siren": Text("It never stops.")})
    page = pages(alone(buzzer, gong), "en")[PAGE]
    assert "| [Gong](../instruments/gong.md) | It has no winner. |" in page
    assert "| <code>siren</code> (not installed) | It never stops. |" in page


@cache
def pages_saying(text):
    said = Text(text)
    contract = (Clause("first", said, first_press_wins),)
    buzzer = Buzzer(
        name=said, summary=said, use=said, synonyms=(text,), contract=contract, neighbours={"x": said}
    )
    return pages(alone(buzzer), "en")


@settings(max_examples=12, derandomize=True, deadline=None)
@given(st.text("ab1 .\n\\`*_{}[]()<>&|#~\"'-+=!?:/;字", min_size=1).filter(str.strip))
@example("<script>alert(1)</script>")
@example("[a](https://example.org) ![b](c.png) <https://example.org>")
@example("1. one")
@example("!!! note")
@example("---")
@example("&amp; a | b")
def test_declared_text_stays_text(typed):
    plain, odd = pages_saying("MARKER"), pages_saying(typed)
    for path in (PAGE, "reference/glossary.md", "reference/contracts.md"):
        assert re.findall(r"<\w+", html_of(odd[path])) == re.findall(r"<\w+", html_of(plain[path]))
        assert words(odd[path]) == words(plain[path]).replace("MARKER", " ".join(typed.split()))


def test_a_stages_name_stays_text_in_the_diagram():
    page = pages(alone(Buzzer(stages={"open": ('"><b>', "closed"), '"><b>': (), "closed": ()})), "en")[PAGE]
    assert '"><b>' not in page.partition('<figure class="stages"')[2]
    assert "&quot;&gt;&lt;b&gt;</text>" in page


def test_an_incomplete_plugin_fails_the_build_by_name():
    with pytest.raises(Unbuildable, match=r"plugin quiz: instrument `buzzer`: `contract` needs"):
        pages(alone(Buzzer(contract=())), "en")


@pytest.mark.parametrize("lang", LANGS)
def test_everything_installed_is_documented(site, registry, lang):
    root = site / folder(lang)
    site = {
        page.relative_to(root).with_suffix(".md").as_posix(): text_of(page.read_text(encoding="utf-8"))
        for page in root.glob("*/*.html")
    }
    assert {"instruments/vote.md", "cartridges/undercover.md", "stages/speech.md"} <= site.keys()
    for declared in registry.declarations:
        assert declared.name[lang] in site["reference/glossary.md"]
        for clause in declared.contract:
            assert " ".join(clause.text[lang].split()) in site["reference/contracts.md"]
    for dial in registry.cartridges["undercover"].dials:
        assert f"{dial.name} {dial.label[lang]}" in site["cartridges/undercover.md"]
    assert f"8,000 {limits.LINE.what[lang]}" in site["reference/limits.md"]
    assert "register_gates" in site["reference/hooks.md"]
    assert "Iterable[Gate] | None" in site["reference/hooks.md"]
    assert "audience string[] | string" in site["reference/moves.md"]
    assert "TABLEHOST_MODEL_BUDGET" in site["reference/settings.md"]
    assert "POST /api/rooms/{code}/moves" in site["reference/api.md"]
    assert "minutes integer" in site["reference/cartridge-schema.md"]
    for persona in registry.personas.values():
        assert persona.summary[lang] in site["reference/cast.md"]
    pipeline = " ".join(stage.name[lang] for stage in registry.stages.values())
    assert f"¶ {pipeline}" in site["stages/act.md"]
    assert Text("Ann joined.", "小安")[lang] in site["cartridges/werewolf.md"]
    assert "canon" in site["reference/gates.md"]


def test_an_instrument_whose_sample_is_refused_fails_the_build_by_name():
    with pytest.raises(Unbuildable, match=r"plugin quiz: instrument `buzzer`: its `sample` .*horn"):
        pages(alone(Buzzer(sample={"sound": "gong"})), "en")


def test_an_instrument_whose_template_is_broken_fails_the_build_by_name(tmp_path, monkeypatch):
    (tmp_path / "card.html").write_text("{{ card.nothing.at_all }}")
    monkeypatch.setattr("tablehost.web.render.folder_of", lambda plugin: tmp_path)
    with pytest.raises(Unbuildable, match=r"plugin quiz: instrument `buzzer`: .*nothing"):
        pages(alone(Buzzer()), "en")


def test_an_end_that_most_stages_lead_to_gets_one_arrow_and_a_sentence():
    stages = {"open": ("a",), "a": ("b", "closed"), "b": ("c", "closed"), "c": ("closed",), "closed": ()}
    page = pages(alone(Buzzer(stages=stages, panel="room")), "en")[PAGE]
    assert page.count("marker-end") == 4
    assert "“closed” may follow anything in the frame but open." in page


def test_every_environment_variable_that_the_source_reads_or_names_is_declared(registry):
    root = Path(__file__).parents[2]
    files = (file for top in ("core", "plugins", "gates", "site") for file in (root / top).rglob("*.py"))
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    named = re.findall(r"\b(?:TABLEHOST|OPENAI)_[A-Z_]+", source)
    read = re.findall(r'(?:os\.environ\.get\(|os\.environ\[|getenv\(|envvar=)"(\w+)"', source)
    assert {*named, *read} - registry.variables.keys() == set()
    assert "OPENAI_API_KEY" in named
