"""`tablehost plugins`."""

import json
from importlib.metadata import entry_points

import click

from tablehost.plugins.registry import Registry
from tablehost.room.codec import plain

Listing = dict[str, list[dict[str, str]]]


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")
@click.pass_obj
def plugins(registry: Registry, as_json: bool) -> None:
    """List what is loaded, and from which package. Exits with 1 if a plugin was refused."""
    loaded = _listing(registry)
    if as_json:
        click.echo(json.dumps(loaded | {"faults": plain(registry.all_faults, "en")}, indent=2))
    else:
        _print(loaded)
        for fault in registry.all_faults:
            click.echo(f"Refused: {fault}", err=True)
    if registry.faults:
        raise SystemExit(1)


def _listing(registry: Registry) -> Listing:
    packages = {point.value: point.dist for point in entry_points(group="tablehost")}
    loaded: Listing = {kind: [] for kind in ("instruments", "cartridges", "personas", "stages")}
    for kind, items in loaded.items():
        for key, item in getattr(registry, kind).items():
            plugin = registry.origins[kind, key]
            package = packages.get(plugin)
            items.append(
                {
                    "id": key,
                    "name": item.name.en,
                    "name_zh": item.name.zh,
                    "plugin": plugin,
                    "package": package.name if package else plugin,
                    "version": package.version if package else "",
                }
            )
    return loaded


def _print(loaded: Listing) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(overflow="fold") for _ in range(4)), box=None, show_header=False, pad_edge=False)
    for kind, items in loaded.items():
        if table.row_count:
            table.add_row()
        table.add_row(f"{kind.capitalize()} ({len(items)})", style="bold")
        for item in items:
            package = f"{item['package']} {item['version']}"
            table.add_row(f"  {item['id']}", item["name"], item["name_zh"], package)
    Console(markup=False, emoji=False).print(table)
