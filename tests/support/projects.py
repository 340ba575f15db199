"""A third party's project, whose plugin is Tablehost's pad under another name."""

from dataclasses import replace

from click.testing import CliRunner

from tablehost import Change, Text, load_registry
from tablehost.cli import group
from tablehost_gates.command import main
from tablehost_instruments.pad import Pad
from tests.site.quiz import plugin


class Slate(Pad):
    id, name = "slate", Text("Slate", "石板")
    synonyms = retired = ()


class StuckSlate(Slate):
    def touch(self, card, action, scene):
        return Change(data=card.data)


def with_clause(**changes):
    """A slate whose second clause, `write_replaces`, is altered."""
    slate = Slate()
    first, second, third = slate.contract
    slate.contract = (first, replace(second, **changes), third)
    return slate


def installed(*instruments, **kinds):
    return load_registry({"slates": plugin(*instruments, **kinds)})


def project(folder):
    (folder / "pyproject.toml").write_text('[project.entry-points.tablehost]\nslate = "slates"\n')
    return folder


def evidence(registry, folder, *options):
    return CliRunner().invoke(group(registry), ["evidence", str(folder), *options])


def gates(registry, folder, gate):
    return CliRunner().invoke(main, [str(folder), "--only", gate], obj=registry)
