"""The examples in docs/personas.md, run as a plugin."""

import re
from pathlib import Path
from types import ModuleType

from tablehost import Rehearsal, load_registry
from tablehost.testing import QuietModel
from tablehost_personas import PersonaMind, Settings
from tablehost_personas.library import search

PAGE = (Path(__file__).parents[2] / "docs" / "personas.md").read_text(encoding="utf-8")
EXAMPLES = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))


def installed(source):
    plugin = ModuleType("example")
    exec(source, vars(plugin))
    registry = load_registry({"example": plugin})
    assert not registry.all_faults
    return registry


def test_the_example_persona_speaks_through_the_example_stage():
    registry = installed(EXAMPLES)
    assert search(registry, "book club")[0].id == "odile"
    model = QuietModel(speech={"line": "Chapter nine! Sit down!"})
    registry.minds["persona"] = PersonaMind(Settings("scripted"), model)
    table = Rehearsal(registry, ["Ann"])
    assert table.send("s1", {"do": "invite", "persona": "odile"}).ok
    assert table.send("s1", {"do": "say", "text": "@Odile where were we?"}).ok
    table.think()
    assert table.view("s1").stream[-1].text.en == "Chapter nine. Sit down."
    assert "Chapter nine" in str(table.drafts)
    assert "!" not in str(table.drafts)


def test_a_stage_can_take_the_place_of_another():
    registry = installed(EXAMPLES.replace('after = "speech"', 'replaces = "prop"'))
    assert list(registry.stages) == ["floor", "hush", "act", "speech", "screen"]


def test_the_page_lists_the_whole_pipeline():
    assert all(f"| `{stage}` |" in PAGE for stage in load_registry().stages)
