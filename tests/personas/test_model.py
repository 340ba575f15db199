"""The model client, through the real SDK, against a loopback endpoint."""

import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehost import Call, Failure, Prompt, Text, load_registry
from tablehost_personas.model import Endpoint
from tablehost_personas.reply import so_far, whole
from tablehost_personas.settings import Settings, read_settings
from tests.support import model as scripted
from tests.support.model import ModelServer, raw, says, status


def record(**fields):
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


SCHEMA = record(
    title={"anyOf": [{"type": "string"}, {"type": "null"}], "title": "EXPLAINED"},
    line={"type": "string", "description": "EXPLAINED"},
)
CALL = Call("speech", Prompt("Standing orders.", "Ann spoke.", "现在呢？"), SCHEMA, lambda form: form["line"])
HELLO = '{"title": null, "line": "Hello."}'
NO_SCHEMAS = "This response_format type is unavailable now"


def client(server, **settings):
    return Endpoint(Settings("scripted", server.url, **settings))


def formats(server):
    return [request.body.get("response_format", {}).get("type") for request in server.requests]


def test_a_form_is_asked_for_strictly_with_its_bare_schema_in_the_prompt_and_no_temperature():
    with ModelServer(HELLO) as server:
        assert client(server).ask(CALL) == "Hello."
    (request,) = server.requests
    system, user = request.body.pop("messages")
    assert request.body == {
        "model": "scripted",
        "stream": True,
        "stream_options": {"include_usage": True},
        "max_tokens": 4096,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "speech", "strict": True, "schema": SCHEMA},
        },
    }
    assert system == {"role": "system", "content": "Standing orders."}
    assert user["content"].startswith("Ann spoke.\n\n现在呢？")
    assert "JSON" in request.text
    assert "EXPLAINED" not in request.text
    assert list(json.loads(request.text.splitlines()[-1])["properties"]) == ["title", "line"]


def test_neither_a_long_schema_nor_a_changing_one_costs_the_cached_prefix():
    long = record(**{f"knob{number}": {"type": "string"} for number in range(100)})
    with ModelServer() as server:
        model = client(server)
        for present in ("One.", "Two."):
            model.ask(Call("act", replace(CALL.prompt, present=present), long, dict))
            model.ask(Call("answer", CALL.prompt, record(pick={"enum": [present]}), dict))
    for stage, kept in (("act", "knob99"), ("answer", "Ann spoke.")):
        first, second = (request.text.partition(kept) for request in server.asked(stage))
        assert first[:2] == second[:2] == (first[0], kept)


def test_a_line_is_heard_on_the_asking_thread_before_the_reply_is_whole():
    heard, seen = [], threading.Event()

    def hear(form):
        heard.append((form["line"], threading.current_thread()))
        seen.set()

    def pieces(request):
        yield request.delta(content='{"line": "晚上')
        yield request.delta("stop", content='好"}' if seen.wait(10) else "")

    with ModelServer(lambda request: request.stream(pieces(request))) as server:
        assert client(server).ask(replace(CALL, heard=hear)) == "晚上好"
    assert heard == [(line, threading.current_thread()) for line in ("晚上", "晚上好")]


@pytest.mark.parametrize(
    "text",
    [f"```json\n{HELLO}\n```", f"\n```\n{HELLO}```", f"Here it is:\n{HELLO}\nEnjoy!", '{"line": "Hello."}'],
)
def test_fences_prose_and_a_null_left_out_cost_no_second_call(text):
    with ModelServer(text) as server:
        assert client(server).ask(CALL) == "Hello."
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        says(*f"<think>The word is\nMARKER.</think>\n\n{HELLO}"),
        says("<th", 'ink>{"line": "MARKER"}</thi', "nk>", HELLO),
        says(*f'The template opened it. {{"line": "MARKER"}}</think>{HELLO}'),
        says(*f"<THINKING>MARKER</THINKING><think>MARKER</think>```json\n{HELLO}\n```"),
        says(*f"{HELLO}<think>MARKER"),
        says(*'{"line": "<think>MARKER</think>Hello."}'),
        says(*'{"line": "Hello.<think>MARKER"}'),
        says(*HELLO, reasoning='{"line": "MARKER"}'),
        says(*HELLO, reasoning_content='{"line": "MARKER"}'),
    ],
)
def test_reasoning_that_names_the_secret_is_never_heard_however_it_is_split(reply):
    heard = []
    with ModelServer(reply) as server:
        assert client(server).ask(replace(CALL, heard=heard.append)) == "Hello."
    assert heard[-1]["line"] == "Hello."
    assert all("Hello.".startswith(form.get("line", "")) for form in heard)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text() | st.text('<>{}"\\`th😀 \n'), st.booleans())
def test_whatever_is_heard_is_a_beginning_of_the_line(line, escaped):
    text = json.dumps({"line": line}, ensure_ascii=escaped)
    assert whole(text, SCHEMA)["line"] == line
    assert all(line.startswith(so_far(text[:end]).get("line", "")) for end in range(len(text)))


@pytest.mark.parametrize(
    ("text", "told", "cause"),
    [
        (" \n ", "empty", "empty"),
        ('<think>{"line": "MARKER"}', "empty", "all reasoning"),
        (says(reasoning_content="MARKER"), "empty", "all reasoning"),
        ("MARKER, I think.", "not one valid JSON object", "could not be used"),
        ('{"line": "MARKER', "not one valid JSON object", "could not be used"),
        ('{"line": ' + "[" * 5_000 + "}", "not one valid JSON object", "could not be used"),
        ('{"line": "\\ud800"}', "not one valid JSON object", "could not be used"),
        ('{"line": 7}', "`line` is missing or", "could not be used"),
        ('{"words": "MARKER"}', "fields title, line", "could not be used"),
    ],
    ids=range(9),
)
def test_an_unusable_reply_is_asked_for_once_more_with_the_cause(text, told, cause):
    with ModelServer(text, HELLO, text, text) as server:
        model = client(server)
        assert model.ask(CALL) == "Hello."
        with pytest.raises(Failure, match=cause):
            model.ask(CALL)
    first, second, _, _ = server.requests
    assert told in second.text.removeprefix(first.text)
    assert "MARKER" not in second.text


def test_a_form_that_the_stage_refuses_is_shown_back_with_the_reason_and_both_attempts_are_counted():
    def read(form):
        if form["line"] != "Hello.":
            raise ValueError("Greet them.")
        return form["line"]

    spent = []
    with ModelServer('<think>MARKER</think>{"line": "Bye."}', HELLO) as server:
        assert client(server).ask(replace(CALL, read=read, spent=spent.append)) == "Hello."
    *_, shown, reason = server.requests[1].body["messages"]
    assert (shown["role"], json.loads(shown["content"])["line"]) == ("assistant", "Bye.")
    assert "Greet them." in reason["content"]
    assert [(usage.calls, usage.tokens_in, usage.tokens_out) for usage in spent] == [(1, 10, 5)] * 2


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (status(400, "MARKER"), "answered 400"),
        (status(400, "The request exceeds the available context size"), "longer than the model's context"),
        (status(401, "Incorrect API key: sk-MARKER"), "check OPENAI_API_KEY"),
        (status(404), "check TABLEHOST_MODEL"),
        (status(429), "rate limit"),
        (lambda request: request.send(429, "text/plain", "", **{"Retry-After": 60}), "rate limit"),
        (status(500), "answered 500"),
        (scripted.no_choices, "no whole reply"),
        (scripted.babble, "past the token limit"),
        (raw("<html>MARKER</html>", "text/html"), "no whole reply"),
        (raw(""), "no whole reply"),
        (raw("data: {MARKER\n\n"), "not a chat completion"),
        (raw("data: [1]\n\n"), "not a chat completion"),
        (raw('data: {"error": {"message": "MARKER"}}\n\n'), "sent an error"),
        (raw('data: {"choices": [{"delta": {"content": 7}}]}\n\n'), "not a chat completion"),
        (lambda request: request.stream([request.delta(content="MARKER, and then")]), "no whole reply"),
        (says('So I say {"line": "MARKER"}', finish="length"), "past the token limit"),
        (says(finish="content_filter"), "content filter"),
    ],
)
def test_a_failure_costs_one_call_and_names_its_cause_in_both_languages_without_quoting(reply, cause):
    heard, spent = [], []
    with ModelServer(reply, HELLO) as server:
        model = client(server, api_key="sk-MARKER")
        with pytest.raises(Failure, match=cause) as failure:
            model.ask(replace(CALL, heard=heard.append, spent=spent.append))
        assert [request.headers["Authorization"] for request in server.requests] == ["Bearer sk-MARKER"]
        assert model.ask(CALL) == "Hello."
    assert "MARKER" not in repr(failure.value.cause)
    assert not failure.value.cause.zh.isascii()
    assert (heard, len(spent)) == ([], 1)


def test_a_short_rate_limit_is_waited_out_once():
    def busy(request):
        request.send(429, "text/plain", "", **{"Retry-After": 0})

    with ModelServer(busy, HELLO, then=busy) as server:
        model = client(server)
        assert model.ask(CALL) == "Hello."
        with pytest.raises(Failure, match="rate limit"):
            model.ask(CALL)
    assert len(server.requests) == 4


def test_an_endpoint_without_schemas_gets_plain_json_from_then_on():
    with ModelServer(status(400, NO_SCHEMAS), then=HELLO) as server:
        model = client(server)
        assert [model.ask(CALL), model.ask(replace(CALL, stage="act"))] == ["Hello."] * 2
    assert formats(server) == ["json_schema", "json_object", "json_object"]


def test_an_endpoint_that_refuses_every_format_and_counting_still_serves():
    refusals = [status(400, NO_SCHEMAS), status(400, NO_SCHEMAS), status(422, "Unknown: stream_options")]
    with ModelServer(*refusals, then=HELLO) as server:
        assert client(server).ask(CALL) == "Hello."
    assert formats(server) == ["json_schema", "json_object", None, None]
    assert "stream_options" not in server.requests[-1].body


def test_one_schema_that_strict_mode_refuses_loosens_only_its_own_stage():
    with ModelServer(status(400, "Invalid schema for response_format 'act'"), then=HELLO) as server:
        model = client(server)
        for stage in ("act", "speech", "act"):
            model.ask(replace(CALL, stage=stage))
    assert formats(server) == ["json_schema", "json_object", "json_schema", "json_object"]


def test_a_step_down_that_did_not_help_is_not_kept():
    with ModelServer(status(400, NO_SCHEMAS), status(500), HELLO) as server:
        model = client(server)
        with pytest.raises(Failure):
            model.ask(CALL)
        model.ask(CALL)
    assert formats(server) == ["json_schema", "json_object", "json_schema"]


def test_each_model_gets_the_limit_name_that_it_wants():
    refusal = status(400, "'max_tokens' is not supported. Use 'max_completion_tokens'.")
    with ModelServer(refusal, then=HELLO) as server:
        model = client(server, fast_model="quick")
        for fast in (False, False, True):
            model.ask(replace(CALL, fast=fast))
    assert [(r.body["model"], *(name for name in r.body if "max_" in name)) for r in server.requests] == [
        ("scripted", "max_tokens"),
        ("scripted", "max_completion_tokens"),
        ("scripted", "max_completion_tokens"),
        ("quick", "max_tokens"),
    ]


def test_tokens_are_estimated_when_not_counted_and_a_refusal_costs_none():
    spent = []
    call = replace(CALL, spent=spent.append)
    with ModelServer(says(HELLO, usage=None, reasoning="hm " * 100), status(401)) as server:
        model = client(server)
        model.ask(call)
        with pytest.raises(Failure):
            model.ask(call)
    size = len(server.requests[0].text)
    assert size / 4 < spent[0].tokens_in < size / 2
    assert 100 < spent[0].tokens_out < 150
    assert (spent[1].calls, spent[1].tokens_in) == (1, 0)


@pytest.mark.parametrize("reply", [scripted.hang, scripted.drip])
def test_a_call_that_never_ends_fails_at_the_deadline(reply):
    with ModelServer(reply) as server, pytest.raises(Failure, match=r"within 0\.2 s"):
        client(server, seconds=0.2).ask(CALL)


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ("unanswered", "no longer needed"),
        ("cancelled", "no longer needed"),
        ("screened", "Stop"),
        ("late", "within"),
    ],
)
def test_a_call_that_is_given_up_is_hung_up_and_still_counted(how, cause):
    hung_up, cancelled, spent = threading.Event(), threading.Event(), []

    def pieces(request):
        yield request.delta(content='{"line": "Hel')
        wait(request)

    def wait(request):
        request.until_hung_up()
        hung_up.set()

    def reply(request):
        if how == "unanswered":
            cancelled.set()
            return wait(request)
        return request.stream(pieces(request))

    def heard(_):
        if how == "screened":
            raise Failure(Text("Stop"))
        if how == "cancelled":
            cancelled.set()

    with ModelServer(reply) as server:
        model = client(server, seconds=1 if how == "late" else 20)
        with pytest.raises(Failure, match=cause):
            model.ask(replace(CALL, heard=heard, spent=spent.append, cancelled=cancelled))
        assert hung_up.wait(10)
    assert spent[0].tokens_in > 0


def test_calls_from_several_seats_run_side_by_side():
    together = threading.Barrier(3, timeout=10)

    def reply(request):
        together.wait()
        return {"line": request.text[0]}

    calls = [replace(CALL, prompt=Prompt(word)) for word in "abc"]
    with ModelServer(then=reply) as server, ThreadPoolExecutor(3) as seats:
        assert list(seats.map(client(server).ask, calls)) == list("abc")


def test_settings_are_read_as_people_type_them():
    with ModelServer(HELLO) as server:
        typed = {
            "OPENAI_BASE_URL": f" {server.url}/chat/completions/",
            "TABLEHOST_FAST_MODEL": "quick ",
            "TABLEHOST_MODEL_SECONDS": "20",
            "TABLEHOST_MODEL_BUDGET": "500,000",
            "TABLEHOST_MODEL_EXTRA": '{"thinking": {"type": "disabled"}}',
        }
        read = read_settings(server.environ | typed)
        assert Endpoint(read).ask(CALL) == "Hello."
    assert (read.fast_model, read.seconds, read.budget) == ("quick", 20, 500_000)
    assert server.requests[0].body["thinking"] == {"type": "disabled"}


def test_a_key_alone_connects_no_model():
    assert read_settings({"OPENAI_API_KEY": "sk-MARKER", "TABLEHOST_MODEL": " "}) is None


@pytest.mark.parametrize(
    ("environ", "cause"),
    [
        ({}, "needs OPENAI_API_KEY"),
        ({"OPENAI_BASE_URL": "localhost/v1"}, "must start with http"),
        ({"OPENAI_BASE_URL": "http://localhost:port/v1"}, "not an address"),
        ({"OPENAI_API_KEY": "“sk-MARKER”"}, "copy it again"),
        ({"OPENAI_API_KEY": "sk-MARKER", "TABLEHOST_MODEL_SECONDS": "soon"}, "from 1 to 600"),
        ({"OPENAI_API_KEY": "k", "TABLEHOST_MODEL_BUDGET": "0"}, "BUDGET must be a whole number"),
        ({"OPENAI_API_KEY": "k", "TABLEHOST_MODEL_BUDGET": "1,5"}, "BUDGET must be a whole number"),
        ({"OPENAI_API_KEY": "k", "TABLEHOST_MODEL_EXTRA": "{MARKER: 1}"}, "must be a JSON object"),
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
    assert not server.requests


def test_a_connection_that_drops_before_any_reply_is_tried_once_more():
    with ModelServer(scripted.hang_up, HELLO, then=scripted.hang_up) as server:
        endpoint = client(server)
        assert endpoint.ask(CALL) == "Hello."
        with pytest.raises(Failure, match="connection failed"):
            endpoint.ask(CALL)
    assert len(server.requests) == 4
