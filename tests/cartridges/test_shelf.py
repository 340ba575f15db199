import re
from pathlib import Path

import pytest

import tablehost_cartridges
from tablehost import load_registry
from tablehost_cartridges.dry_run import dry_run, show

REGISTRY = load_registry()
DEVICE = Path(tablehost_cartridges.__file__).parent
SHELF = sorted(path.stem for path in (DEVICE / "shelf").glob("*.yaml"))
FLOWS = [name for name, cartridge in REGISTRY.cartridges.items() if cartridge.book.flow]
BATCH, MOST_BATCHES = 12, 25


def test_every_file_on_the_shelf_loads_under_its_own_name():
    assert sorted(REGISTRY.cartridges) == SHELF


@pytest.mark.parametrize("name", FLOWS)
def test_dry_runs_end_lawfully_and_reach_every_ending(name):
    cartridge = REGISTRY.cartridges[name]
    unreached = set(cartridge.book.endings)
    for seed in range(MOST_BATCHES):
        report = dry_run(REGISTRY, cartridge, BATCH, seed)
        assert (report.ended, report.violations) == (BATCH, [])
        unreached.intersection_update(report.unreached)
        if not unreached:
            break
    assert not unreached


@pytest.mark.parametrize("name", FLOWS)
def test_an_undisturbed_game_is_played_to_a_declared_ending(name):
    cartridge = REGISTRY.cartridges[name]
    lines, report = show(REGISTRY, cartridge, 0, lang="zh", hosted=True)
    assert (report.endings.total(), report.violations) == (1, [])
    assert f"== {next(iter(cartridge.book.flow.values())).name.zh} ==" in lines


def test_the_device_names_no_game_and_no_role():
    words = set()
    for cartridge in REGISTRY.cartridges.values():
        words |= {cartridge.id, cartridge.name.en, cartridge.name.zh}
        # A role is a term in a game that keeps a secret about each player.
        if any(fact.secret and fact.per_player for fact in cartridge.book.facts.values()):
            dealt = " ".join(re.findall(r"(?m)^.*(?:side|role)\b.*$", cartridge.source))
            for term, text in cartridge.book.terms.items():
                words |= {term, text.zh} if re.search(rf"= ?{term}\b", dealt) else set()
    assert {"undercover", "spy"} <= words
    pattern = re.compile("|".join(rf"(?<![a-z]){re.escape(word)}s?(?![a-z])" for word in words), re.I)
    sources = [path for path in DEVICE.rglob("*") if path.suffix in (".py", ".html", ".css")]
    found = {path.name: pattern.findall(path.read_text(encoding="utf-8")) for path in sources}
    assert {name: hits for name, hits in found.items() if hits} == {}
