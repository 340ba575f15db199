"""A throw-away PostgreSQL, in a folder and on a port of its own. It never touches the machine's cluster."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import pytest

_SETTINGS = "fsync=off shared_buffers=16MB unix_socket_directories= listen_addresses=127.0.0.1 jit=off"


def binaries():
    """The folder that holds initdb and postgres, or None. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Postgres:
    """`with Postgres() as postgres: postgres.database()`. A benchmark passes `fsync="on"`."""

    def __init__(self, **settings):
        self._settings = [*_SETTINGS.split(), *(f"{name}={value}" for name, value in settings.items())]
        self.spent = None
        self._names = (f"rooms{n}" for n in itertools.count())
        # PostgreSQL refuses to run as root.
        self._user = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="tablehost-postgres-"))
        if self._user:
            os.chown(self.folder, self._user["user"], self._user["group"])
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        options = "-D data -U tablehost -A trust -E UTF8 --no-locale --no-sync".split()  # noqa: SIM905
        subprocess.run(
            [binaries() / "initdb", *options], cwd=self.folder, check=True, capture_output=True, **self._user
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        import psycopg

        command = [binaries() / "postgres", "-D", "data", "-p", str(self.port)]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(
                [*command, *(f"--{s}" for s in self._settings)], cwd=self.folder, stderr=log, **self._user
            )
        while self._process.poll() is None:
            with suppress(psycopg.OperationalError):
                return self.sql(self.url("postgres"), "SELECT 1")
            time.sleep(0.02)
        raise RuntimeError((self.folder / "log").read_text())

    def stop(self):
        """As in a crash: no checkpoint, and every connection is cut."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(20)

    def url(self, name):
        return f"postgresql://tablehost@127.0.0.1:{self.port}/{name}"

    def database(self):
        """The URL of a new, empty database."""
        self.sql(self.url("postgres"), f"CREATE DATABASE {(name := next(self._names))}")
        return self.url(name)

    @staticmethod
    def sql(url, statement, *values):
        import psycopg

        with psycopg.connect(url, autocommit=True, options="-c search_path=tablehost") as db:
            cursor = db.execute(statement, values or None)
            return cursor.fetchall() if cursor.description else None


@pytest.fixture(scope="session")
def postgres():
    if os.name != "posix" or not binaries():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL's initdb and postgres")
    with Postgres() as running:
        yield running


@pytest.fixture
def postgres_url(postgres):
    """The last test's database goes only now, when its servers have stopped for certain."""
    if postgres.spent:
        postgres.sql(postgres.url("postgres"), f"DROP DATABASE {postgres.spent} WITH (FORCE)")
    url = postgres.database()
    postgres.spent = url.rpartition("/")[2]
    return url
