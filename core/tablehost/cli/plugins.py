"""`tablehost plugins`."""

import json

import click

from tablehost.plugins.registry import Registry
from tablehost.room.codec import plain


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")
@click.pass_obj
def plugins(registry: Registry, as_json: bool) -> None:
    """List what is loaded. Exits with 1 if a plugin was refused."""
    loaded = {
        kind: [
            {"id": key, "name": item.name.en, "name_zh": item.name.zh, "plugin": registry.origins[kind, key]}
            for key, item in getattr(registry, kind).items()
        ]
        for kind in ("instruments", "cartridges", "personas", "stages")
    }
    if as_json:
        click.echo(json.dumps(loaded | {"faults": plain(registry.all_faults, "en")}, indent=2))
    else:
        _print(loaded)
        for fault in registry.all_faults:
            click.echo(f"Refused: {fault}", err=True)
    if registry.faults:
        raise SystemExit(1)


def _print(loaded: dict[str, list[dict[str, str]]]) -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table("kind", "id", "name", "中文", "plugin", box=None)
    for kind, items in loaded.items():
        for item in items:
            table.add_row(kind[:-1], *item.values())
    Console(markup=False).print(table)
