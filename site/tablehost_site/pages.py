"""The generator: a pure function from the registry to Markdown pages. It knows nothing of MkDocs."""

import click

from tablehost import Lang, Registry, Text
from tablehost_site import overviews, reference, schemas
from tablehost_site.declared import KINDS, all_of, contracts, glossary, page, path_of
from tablehost_site.markup import Unbuildable as Unbuildable
from tablehost_site.samples import Samples

SECTIONS = KINDS | {"reference": Text("Reference", "参考")}
"""The title of each folder of generated pages."""


def pages(registry: Registry, lang: Lang, cli: click.Command | None = None) -> dict[str, str]:
    """Every generated page by its path, in reading order. `cli` is the whole `tablehost` command."""
    if faults := registry.all_faults:
        lines = "".join(f"\n  {fault}" for fault in faults)
        raise Unbuildable(f"The docs would leave out a plugin. Mend or uninstall it:{lines}")
    samples = Samples(registry, lang)
    return {
        **{
            f"{kind}/index.md": overviews.overview(registry, kind, lang)
            for kind in KINDS
            if all_of(registry, kind)
        },
        **{
            path_of(kind, d): page(registry, kind, d, samples, lang)
            for kind in KINDS
            for d in all_of(registry, kind)
        },
        "reference/glossary.md": glossary(registry, lang),
        "reference/contracts.md": contracts(registry, lang),
        "reference/cast.md": overviews.cast(registry, lang),
        "reference/commands.md": reference.commands(cli or click.Group(commands=registry.commands), lang),
        "reference/settings.md": reference.settings(registry, lang),
        "reference/api.md": schemas.api(registry, lang),
        "reference/moves.md": schemas.moves(registry, lang),
        "reference/cartridge-schema.md": schemas.cartridge_format(registry, lang),
        "reference/limits.md": reference.limits(lang),
        "reference/hooks.md": reference.hooks(lang),
        "reference/gates.md": reference.gates(registry, lang),
    }
