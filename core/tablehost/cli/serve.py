"""`tablehost serve`."""

import errno
import gc
import logging
import re
import signal
from contextlib import closing
from dataclasses import replace
from typing import TYPE_CHECKING, cast

import click

from tablehost import limits
from tablehost.cli.database import db_option
from tablehost.cli.logs import start_log
from tablehost.ledger.opening import open_ledger, path_of
from tablehost.ledger.rows import Ledger, LedgerError
from tablehost.plugins.registry import Registry

if TYPE_CHECKING:
    from tablehost.ledger.postgres import PostgresLedger
    from tablehost.web.access import Settings

log = logging.getLogger("tablehost")

_VIRTUAL_ADAPTERS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "virtualbox",
    "hyper-v",
    "utun",
    "tun",
)


def _public_url(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    url = url.lower()
    if not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d+)?/?", url):
        raise click.BadParameter("give an address with no path, such as https://games.example.org")
    # As a browser writes it in `Origin`.
    return url.rstrip("/").removesuffix(":443" if url.startswith("https:") else ":80")


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free one."
)
@click.option("--lan", is_flag=True, help="Admit phones on your network, and print their address.")
@db_option
@click.option("--url", callback=_public_url, help="The public address, when behind a reverse proxy.")
@click.option("--open", "open_to_all", is_flag=True, help="Let anyone who can reach the server create rooms.")
@click.option(
    "--moves-per-second",
    type=click.IntRange(1),
    default=limits.MOVES.most,
    show_default=True,
    help="The most that one seat may send.",
)
@click.option(
    "--keep-days",
    type=click.IntRange(1, 36_500),
    metavar="N",
    help="Erase rooms that have not changed for N days.  [default: keep them all]",
)
@click.option(
    "--log-format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    show_default=True,
    help="json logs every event, one to a line, and prints no operator's link.",
)
@click.pass_obj
def serve(
    registry: Registry,
    port: int,
    lan: bool,
    db: str,
    url: str | None,
    open_to_all: bool,
    moves_per_second: int,
    keep_days: int | None,
    log_format: str,
) -> None:
    """Serve rooms."""
    import gevent
    from gevent.event import Event

    from tablehost.live.retention import retain
    from tablehost.web.access import Settings
    from tablehost.web.server import Server, listen

    start_log(log_format)
    for fault in registry.all_faults:
        log.warning("Refused: %s", fault, extra={"event": "plugin_refused"})
    settings = Settings(
        lan=_lan_address() if lan else None, url=url, open=open_to_all, moves_per_second=moves_per_second
    )
    try:
        listener = listen(port, lan=lan)
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be opened ({error.strerror})"
        raise click.ClickException(f"Port {port} {cause}. Choose another with --port.") from None
    try:
        ledger = open_ledger(db)
    except LedgerError as error:
        listener.close()
        raise click.ClickException(str(error)) from None
    with closing(ledger):
        place, key = _place_and_key(ledger, db)
        server = Server(registry, ledger, listener, replace(settings, operator_key=key))
        stopping = Event()
        for number in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(number, stopping.set)
        click.echo(f"Tablehost is serving at http://127.0.0.1:{server.settings.port}")
        # Whatever collects a service's JSON tends to collect its standard output too.
        if log_format == "text":
            _banner(server.settings, registry, place, keep_days)
        facts = {"port": server.settings.port, "store": place, "keep_days": keep_days}
        log.info("Serving.", extra={"event": "started", "facts": facts})
        retention = [gevent.spawn(retain, server.rooms, ledger, keep_days)] if keep_days else []
        # What start-up made lives for good, and a move leaves no cycles, so the collector need seldom look.
        gc.freeze()
        gc.set_threshold(20_000)
        stopping.wait()
        gevent.killall(retention)
        server.stop()
    log.info("Stopped.", extra={"event": "stopped"})


def _place_and_key(ledger: Ledger, db: str) -> tuple[str, str]:
    """Where the rooms are, with no password in it, and the operator's key, which is kept with them."""
    from tablehost.web.operator_key import new_key, stored_key

    if ledger.shared:
        shared = cast("PostgresLedger", ledger)
        try:
            return shared.place, shared.operator_key(new_key())
        except LedgerError as error:
            raise click.ClickException(str(error)) from None
    database = path_of(db)
    path = database.with_name(f"{database.name}.key")
    try:
        return str(database), stored_key(path)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise click.ClickException(
            f"Cannot use {path} as the operator's key: {cause}. Delete it to get a new one."
        ) from None


def _banner(settings: "Settings", registry: Registry, place: str, keep_days: int | None) -> None:
    click.echo(f"Rooms are kept in {place}")
    if keep_days:
        click.echo(f"A room is erased after {keep_days} day{'s' * (keep_days > 1)} without a change.")
    voices = {registry.minds[p.mind] for p in registry.personas.values() if p.mind in registry.minds}
    ready = [mind.label.en for mind in voices if mind.ready]
    click.echo(f"Host: {', '.join(ready)}" if ready else "No model is connected, so games use stock lines.")
    root = settings.url or (f"http://{settings.lan}:{settings.port}" if settings.lan else None)
    if root is None:
        click.echo("Only this computer can reach it. To admit phones, add --lan (or: make run ARGS=--lan).")
        return
    link = root if settings.open else f"{root}/?key={settings.operator_key}"
    click.echo(f"\nPhones can reach it at {root}")
    if not settings.open:
        click.echo(f"To create a room from another device, open this link, and keep it to yourself:\n{link}")
    import segno

    segno.make(link, micro=False).terminal(compact=True, border=2)
    click.echo("Guests scan the code that your room shows.")


def _lan_address() -> str:
    """This computer's likeliest address on the Wi-Fi: home routers give out 192.168, VPNs seldom do."""
    import ifaddr

    found = [
        ip.ip
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    if not found:
        raise click.ClickException("This computer is on no network. Join the phones' Wi-Fi first.")
    return min(found, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith(("10.", "172."))))
