"""The generator: a pure function from the registry to Markdown pages. It knows nothing of MkDocs."""

import click

from tablehost import Lang, Registry, Text
from tablehost_site import reference
from tablehost_site.declared import KINDS, contracts, declared_pages, glossary

SECTIONS = KINDS | {"reference": Text("Reference", "参考")}
"""The title of each folder of generated pages."""


class Unbuildable(click.ClickException):
    """Why there can be no site."""


def pages(registry: Registry, lang: Lang, cli: click.Command | None = None) -> dict[str, str]:
    """Every generated page by its path, in reading order. `cli` is the whole `tablehost` command."""
    if faults := registry.all_faults:
        lines = "".join(f"\n  {fault}" for fault in faults)
        raise Unbuildable(f"The docs would leave out a plugin. Mend or uninstall it:{lines}")
    return {
        **dict(declared_pages(registry, lang)),
        "reference/glossary.md": glossary(registry, lang),
        "reference/contracts.md": contracts(registry, lang),
        "reference/commands.md": reference.commands(cli or click.Group(commands=registry.commands), lang),
        "reference/moves.md": reference.moves(registry, lang),
        "reference/limits.md": reference.limits(lang),
        "reference/hooks.md": reference.hooks(lang),
        "reference/gates.md": reference.gates(registry, lang),
    }
