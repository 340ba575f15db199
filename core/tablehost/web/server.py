"""Serving on gevent. Nothing is monkey-patched: whatever blocks runs on a real thread."""

import socket
import sys
import time
from contextlib import suppress
from dataclasses import replace

import gevent.socket
from gevent.pool import Pool
from gevent.pywsgi import WSGIServer

from tablehost import limits
from tablehost.ledger.rows import Ledger
from tablehost.live.room import Clock
from tablehost.live.rooms import Rooms
from tablehost.plugins.registry import Registry
from tablehost.web.access import Settings, Site
from tablehost.web.app import create_app
from tablehost.web.line import Handler
from tablehost.web.socket import Sockets

# Connections past the limit are taken in only to be told so.
_TURNED_AWAY = 256


def allow_connections() -> None:
    """Ask the system for a descriptor for each connection: many start a process with only 256 or 1,024."""
    if sys.platform == "win32":
        return
    import resource

    wanted = limits.CONNECTIONS.most + 2 * _TURNED_AWAY
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard), hard))


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """Take a port, or raise OSError."""
    return socket.create_server(("" if lan else "127.0.0.1", port), backlog=1024)


class Server:
    """Accepts requests from when it is made, whenever its thread's gevent loop runs."""

    def __init__(
        self,
        registry: Registry,
        ledger: Ledger,
        listener: socket.socket,
        settings: Settings,
        clock: Clock = time.time,
    ) -> None:
        self.settings = replace(settings, port=listener.getsockname()[1])
        self.rooms = Rooms(registry, ledger, clock)
        site = Site(self.rooms, self.settings)
        self.sockets = Sockets(site)
        self._http = WSGIServer(
            gevent.socket.socket(fileno=listener.detach()),
            create_app(site, self.sockets),
            spawn=Pool(limits.CONNECTIONS.most + _TURNED_AWAY),
            # Request lines hold room codes and the operator's key.
            log=None,
            handler_class=Handler,
        )
        self._http.start()

    def stop(self) -> None:
        """Answer the moves already taken, then close every connection."""
        self._http.close()
        self.rooms.stop()
        self.sockets.stop()
        self._http.stop(timeout=0.1)
