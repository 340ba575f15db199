import pytest

from tablehost import Text, hookimpl, load_registry
from tests.support.plugins import Buzz, Buzzer, registry_with


def variant(**parts):
    return type("Variant", (Buzzer,), parts)()


def test_a_strangers_instrument_loads_beside_the_bundled_ones(registry):
    assert not registry.faults
    extended = registry_with(instruments=[Buzzer()])
    assert set(extended.instruments) == {*registry.instruments, "buzzer"}
    assert extended.instruments["buzzer"].name["zh"] == "Buzzer"


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"id": "Bad Id"}, "`id`"),
        ({"name": "Buzzer"}, "`name`"),
        ({"contract": ()}, "`contract`"),
        ({"stages": {"open": ("gone",)}}, "undeclared stages: gone"),
        ({"stages": {"closed": ()}}, "start with `open`"),
        ({"stages": {"open": "closed", "closed": ()}}, 'as in `("closed",)`'),
        ({"stages": {"open": ("closed",), "closed": None}}, "`stages` must map"),
        ({"contract": Buzzer.contract[0]}, "`contract`"),
        ({"actions": [Buzz]}, "`actions` must map"),
        ({"actions": {"buzz": dict}}, "action `buzz`"),
        ({"panel": True}, "`panel`"),
        ({"secret_knobs": ("answer",)}, "`secret_knobs`"),
        ({"synonyms": "bell"}, "`synonyms`"),
        ({"neighbours": ["vote"]}, "`neighbours`"),
        ({"id": "vote"}, "the id is taken by plugin tablehost_instruments"),
        ({"name": Text("Buzzer", "投票")}, "“投票” is taken by instrument `vote`"),
        ({"id": "undercover"}, "taken by cartridge `undercover`"),
    ],
)
def test_a_bad_declaration_is_refused_by_name_and_costs_nothing_else(registry, parts, cause):
    broken = variant(**parts)
    loaded = registry_with(instruments=[broken, variant(id="bell", name=Text("Bell"))])
    assert f"plugin stranger: instrument `{broken.id}`" in str(loaded.all_faults[0])
    assert cause in str(loaded.all_faults[0])
    assert set(loaded.instruments) == {*registry.instruments, "bell"}
    assert set(loaded.cartridges) == set(registry.cartridges)


def test_a_hook_that_raises_or_is_misspelt_is_named():
    class Raises:
        @hookimpl
        def register_instruments(self):
            raise RuntimeError("boom")

    class Misspelt:
        @hookimpl
        def register_instrument(self):
            return []

    loaded = load_registry({"raises": Raises(), "misspelt": Misspelt()})
    assert sorted(fault.place for fault in loaded.all_faults) == ["plugin misspelt", "plugin raises"]
    assert "vote" in loaded.instruments
