import gc
import os

import pytest

from tablehost import load_registry
from tests.support.postgres import postgres, postgres_url  # noqa: F401
from tests.support.reuse import reuse_parsing
from tests.support.serving import ThreadServer

# A developer's own model must never be called by the tests.
for name in [name for name in os.environ if name.startswith(("TABLEHOST_", "OPENAI_"))]:
    del os.environ[name]

reuse_parsing()
# At its usual pace the collector keeps walking the modules and registries that live for the whole run.
gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def registry():
    return load_registry()


@pytest.fixture
def serve(registry, tmp_path):
    """Starts servers, each on a database of its own, and stops them after the test."""
    started = []

    def start(registry=registry, db=None, **settings):
        started.append(ThreadServer(registry, db or tmp_path / f"rooms{len(started)}.db", **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()


@pytest.fixture
def server(serve):
    return serve()
