"""`tablehost model`, against loopback endpoints."""

import pytest
from click.testing import CliRunner

from tablehost import load_registry
from tablehost.cli import group
from tests.support.model import ModelServer, hang_up, says, status

WELCOME = '{"line": "Welcome, everyone."}'


@pytest.fixture(scope="module")
def tablehost():
    return group(load_registry())


@pytest.fixture
def probe(tablehost):
    def run(server, *arguments, **environ):
        environ = server.environ | {"OPENAI_API_KEY": "sk-MARKER", "LANG": "C"} | environ
        result = CliRunner().invoke(tablehost, ["model", *arguments], env=environ, catch_exceptions=False)
        assert "MARKER" not in result.output
        return result.exit_code, result.output

    return run


def test_a_working_endpoint_passes_each_step_with_one_call_to_each_model(probe):
    with ModelServer(then=WELCOME) as server:
        code, shown = probe(server, TABLEHOST_FAST_MODEL="quick")
    assert code == 0
    assert {line.split()[0] for line in shown.splitlines()} == {"ok"}
    for step in (server.url, "with a key", "quick filled in a strict form", "streams", "First word", "Ready"):
        assert step in shown
    assert [request.body["model"] for request in server.requests] == ["scripted", "quick"]


def test_what_works_less_well_is_noted_and_passes(probe):
    with ModelServer(status(400, "No response_format"), "Hi!", says(WELCOME), models=None) as server:
        code, shown = probe(server)
    assert code == 0
    for note in ("no list of models", "does not enforce schemas", "first reply", "in one piece"):
        assert note in shown


@pytest.mark.parametrize(
    ("environ", "reply", "advice"),
    [
        ({"TABLEHOST_MODEL": ""}, WELCOME, "No model is set"),
        ({"OPENAI_BASE_URL": "localhost"}, WELCOME, "must start with http"),
        ({}, status(401, "Incorrect key sk-MARKER"), "check OPENAI_API_KEY"),
        ({}, hang_up, "connection failed"),
        ({}, "I do not do forms.", "use a stronger model"),
        ({"TABLEHOST_MODEL": "scriptd"}, status(404), "TABLEHOST_MODEL to one that it offers: scripted, big"),
    ],
)
def test_a_fault_is_named_with_its_fix_in_either_language(probe, environ, reply, advice):
    with ModelServer(then=reply, models=("big", "scripted")) as server:
        code, shown = probe(server, **environ)
        chinese = probe(server, "--lang", "zh", **environ)[1]
    assert code == 1
    assert advice in shown
    assert "Ready" not in shown
    assert not [line for line in chinese.splitlines() if line.isascii()]


def test_an_address_without_v1_is_corrected(probe):
    with ModelServer() as server:
        code, shown = probe(server, OPENAI_BASE_URL=server.url.removesuffix("v1"))
    assert code == 1
    assert f"Set OPENAI_BASE_URL={server.url}\n" in shown


def test_an_endpoint_with_nothing_installed_is_told_from_a_wrong_name(probe):
    with ModelServer(status(404), models=()) as server:
        assert "ollama pull scripted" in probe(server)[1]


def test_an_endpoint_that_is_not_running_is_named_without_its_password(probe):
    server = ModelServer()
    server.server_close()
    code, shown = probe(server, OPENAI_BASE_URL=server.url.replace("//", "//me:MARKER@"))
    assert code == 1
    assert f"{server.url}: the connection failed" in shown
