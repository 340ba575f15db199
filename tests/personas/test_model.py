"""The model client, through the real SDK, against a loopback endpoint."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest

from tablehost import load_registry
from tablehost_personas import Settings
from tablehost_personas.call import Failure, Prompt
from tablehost_personas.model import Model
from tablehost_personas.settings import read_settings
from tests.support import model as scripted
from tests.support.model import ModelServer, raw, says, status

PROMPT = Prompt("Standing orders.", "现在呢？")


def client(server, **settings):
    return Model(Settings("scripted", server.url, **settings))


def test_a_reply_is_streamed_from_an_endpoint_that_needs_no_key():
    with ModelServer(says("\n晚上", "好, ", "all. ")) as server:
        assert client(server).reply(PROMPT) == "晚上好, all."
    messages = [{"role": "system", "content": "Standing orders."}, {"role": "user", "content": "现在呢？"}]
    assert server.calls[0].body == {
        "model": "scripted",
        "messages": messages,
        "stream": True,
        "max_tokens": 2048,
    }


def test_the_scripted_endpoint_also_answers_unstreamed_calls():
    with (
        ModelServer(says("One ", "piece.")) as server,
        openai.OpenAI(base_url=server.url, api_key="k") as sdk,
    ):
        reply = sdk.chat.completions.create(model="m", messages=[{"role": "user", "content": "Hi"}])
    assert reply.choices[0].message.content == "One piece."


@pytest.mark.parametrize(
    "reply",
    [
        says(*"<think>The word is\nMARKER.</think>\n\nHello."),
        says("<th", "ink>MARKER</thi", "nk>Hello."),
        says("MARKER, since the template opened the block.</think>", "Hello."),
        says("<THINKING>MARKER</THINKING><think>MARKER</think>Hello."),
        says("Hello.<think>MARKER"),
        says("Hello.", reasoning="MARKER"),
        says("Hello.", reasoning_content="MARKER"),
    ],
)
def test_reasoning_is_never_part_of_a_reply(reply):
    with ModelServer(reply) as server:
        assert client(server).reply(PROMPT) == "Hello."


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (status(400, "MARKER"), "answered 400"),
        (status(401, "Incorrect API key: sk-MARKER"), "check OPENAI_API_KEY"),
        (status(404), "check TABLEHOST_MODEL"),
        (status(429), "rate limit"),
        (status(500), "answered 500"),
        (scripted.hang_up, "connection failed"),
        (scripted.no_choices, "no whole reply"),
        (scripted.babble, "ran on"),
        (raw("<html>MARKER</html>", "text/html"), "no whole reply"),
        (raw(""), "no whole reply"),
        (raw("data: {MARKER\n\n"), "not a chat completion"),
        (raw("data: [1]\n\n"), "not a chat completion"),
        (raw('data: {"error": {"message": "MARKER"}}\n\n'), "sent an error"),
        (raw('data: {"choices": [{"delta": {"content": 7}}]}\n\n'), "not a chat completion"),
        (lambda call: call.stream([call.delta(content="MARKER, and then")]), "no whole reply"),
        (says(" ", "\n"), "empty"),
        (says("<think>MARKER"), "all reasoning"),
        (says(reasoning_content="MARKER"), "all reasoning"),
        (says("MARKER is the word, so", finish="length"), "cut the reply short"),
    ],
)
def test_a_bad_reply_costs_one_call_and_names_its_cause_without_quoting_it(reply, cause):
    with ModelServer(reply, "Back again.") as server:
        model = client(server, api_key="sk-MARKER")
        with pytest.raises(Failure, match=cause) as failure:
            model.reply(PROMPT)
        assert "MARKER" not in str(failure.value)
        assert [call.headers["Authorization"] for call in server.calls] == ["Bearer sk-MARKER"]
        assert model.reply(PROMPT) == "Back again."


@pytest.mark.parametrize("reply", [scripted.hang, scripted.drip])
def test_a_call_that_never_ends_fails_at_the_deadline(reply):
    with ModelServer(reply) as server, pytest.raises(Failure, match=r"within 0\.2 s"):
        client(server, seconds=0.2).reply(PROMPT)


def test_a_call_that_is_given_up_is_hung_up():
    hung_up = threading.Event()

    def drip(call):
        try:
            scripted.drip(call)
        finally:
            hung_up.set()

    with ModelServer(drip) as server:
        with pytest.raises(Failure):
            client(server, seconds=1).reply(PROMPT)
        assert hung_up.wait(10)


def test_calls_from_several_seats_run_side_by_side():
    together = threading.Barrier(3, timeout=10)

    def reply(call):
        together.wait()
        says(call.body["messages"][1]["content"])(call)

    with ModelServer(then=reply) as server, ThreadPoolExecutor(3) as seats:
        assert list(seats.map(client(server).reply, [Prompt("", word) for word in "abc"])) == list("abc")


def test_an_endpoint_that_wants_the_newer_limit_name_gets_it_from_then_on():
    with ModelServer(status(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.")) as server:
        model = client(server)
        assert [model.reply(PROMPT), model.reply(PROMPT)] == ["Scripted line 2.", "Scripted line 3."]
    limits = [[name for name in call.body if name.startswith("max_")] for call in server.calls]
    assert limits == [["max_tokens"], ["max_completion_tokens"], ["max_completion_tokens"]]


def test_the_deadline_can_be_set():
    environ = {"TABLEHOST_MODEL": "m", "OPENAI_API_KEY": "k"}
    assert read_settings(environ).seconds == 8
    assert read_settings(environ | {"TABLEHOST_MODEL_SECONDS": "20"}).seconds == 20


def test_a_key_alone_connects_no_model():
    assert read_settings({"OPENAI_API_KEY": "sk-MARKER", "TABLEHOST_MODEL": " "}) is None


@pytest.mark.parametrize(
    ("environ", "cause"),
    [
        ({}, "needs OPENAI_API_KEY"),
        ({"OPENAI_BASE_URL": "localhost/v1"}, "must start with http"),
        ({"OPENAI_BASE_URL": "http://localhost:port/v1"}, "not an address"),
        ({"OPENAI_API_KEY": "“sk-MARKER”"}, "copy it again"),
        ({"OPENAI_API_KEY": "sk-MARKER", "TABLEHOST_MODEL_SECONDS": "soon"}, "from 1 to 120"),
    ],
)
def test_settings_that_cannot_work_are_refused_at_start_up(monkeypatch, environ, cause):
    for name, value in (
        {"TABLEHOST_MODEL": "m", "OPENAI_BASE_URL": "", "OPENAI_API_KEY": ""} | environ
    ).items():
        monkeypatch.setenv(name, value)
    (fault,) = load_registry().faults["minds"]
    assert cause in fault.cause
    assert "MARKER" not in fault.cause


def test_loading_the_plugins_reads_the_settings_but_does_not_import_the_sdk():
    code = (
        "import sys, tablehost; mind = tablehost.load_registry().minds['persona'];"
        "print(mind.ready, 'scripted' in mind.label.zh, 'openai' in sys.modules)"
    )
    with ModelServer() as server:
        shown = subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | server.environ, text=True
        )
    assert shown.split() == ["True", "True", "False"]
    assert not server.calls
