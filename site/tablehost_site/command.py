"""`tablehost docs`. MkDocs is imported only once one of these commands runs."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tablehost import Registry
from tablehost_site.manual import CONFIG, IN_CHECKOUT


@click.group()
def docs() -> None:
    """Build or read the docs of whatever plugins are installed."""


@docs.command()
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where to put the site: site/public in a checkout, otherwise ./tablehost-docs.",
)
@click.pass_obj
def build(registry: Registry, out: Path | None) -> None:
    """Build the site, in English and Chinese."""
    out = out or (CONFIG.parent / "site" / "public" if IN_CHECKOUT else Path("tablehost-docs"))
    with _one_line(f"Cannot build into {out}", "Choose another folder with --out."):
        _build(registry, out)
    click.echo(f"Built the docs: {out.resolve() / 'index.html'}")


@docs.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8001,
    show_default=True,
    metavar="N",
    help="0 takes a free one.",
)
@click.pass_obj
def serve(registry: Registry, port: int) -> None:
    """Build the site and serve it on this computer."""
    from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

    with TemporaryDirectory() as site:
        with _one_line(f"Cannot listen on port {port}", "Choose another with --port."):
            server = ThreadingHTTPServer(
                ("127.0.0.1", port), partial(SimpleHTTPRequestHandler, directory=site)
            )
        with server, suppress(KeyboardInterrupt):
            _build(registry, Path(site))
            click.echo(f"The docs are at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops)")
            server.serve_forever()


def _build(registry: Registry, out: Path) -> None:
    from tablehost_site.build import build

    build(registry, out, click.get_current_context().find_root().command)


@contextmanager
def _one_line(what: str, way_out: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{what}: {error.strerror or error}. {way_out}") from None
