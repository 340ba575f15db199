"""A loopback endpoint that speaks the chat-completions protocol, as scripted or as badly as real ones do.

    with ModelServer() as server:
        server.script(speech={"line": "Hi"}, prop=[{"wanted": True}, status(429)], act=lambda request: {...})
        ...  # point an Endpoint at server.url, or a server process at server.environ
        server.asked("speech")[0].text

A reply is a dict (the fields that it leaves out get the schema's quietest answer), a string (sent as it is),
or a function of the Request that returns one of these or answers the request itself, as `hang` does.
A stage's list of replies is used once each, in order; any other reply is used every time. What no script
covers goes to the replies given to ModelServer, once each, and then to `then`.
"""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tablehost.testing import quietest

USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


class Request:
    """One request, and the means to answer it."""

    def __init__(self, handler, number):
        self._handler = handler
        self.number = number
        self.headers = handler.headers
        self.body = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        self.text = "\n".join(message["content"] for message in self.body["messages"])
        form = self.body.get("response_format", {}).get("json_schema", {})
        self.stage, self.schema = form.get("name"), form.get("schema")
        self.arrived = time.perf_counter()
        self.stopping = handler.server.stopping

    def answer(self, reply):
        while callable(reply):
            reply = reply(self)
        if reply is not None:
            text = reply if isinstance(reply, str) else self.filled(reply)
            says(*(text[at : at + 8] for at in range(0, len(text), 8)))(self)

    def filled(self, fields):
        """In the schema's order, as a strict endpoint writes it."""
        if self.schema:
            fields = dict.fromkeys(self.schema["properties"]) | quietest(self.schema, fields)
        return json.dumps(fields, ensure_ascii=False)

    def send(self, code, content_type, text, **headers):
        self._begin(code, content_type, {"Content-Length": len(text.encode()), **headers})
        self._handler.wfile.write(text.encode())

    def stream(self, texts):
        self._begin(200, "text/event-stream", {"Transfer-Encoding": "chunked"})
        for text in texts:
            self._handler.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))
        self._handler.wfile.write(b"0\r\n\r\n")

    def until_hung_up(self):
        with suppress(ConnectionError):
            self._handler.rfile.read()

    def envelope(self, kind, choices, **more):
        head = {"id": f"chatcmpl-{self.number}", "object": kind, "created": 0, "model": self.body["model"]}
        return json.dumps(head | {"choices": choices, **more}, ensure_ascii=False)

    def chunk(self, choices, **more):
        return f"data: {self.envelope('chat.completion.chunk', choices, **more)}\n\n"

    def delta(self, finish=None, **fields):
        return self.chunk([{"index": 0, "delta": fields, "finish_reason": finish}])

    def _begin(self, code, content_type, headers):
        self._handler.send_response(code)
        self._handler.send_header("Content-Type", content_type)
        for header, value in headers.items():
            self._handler.send_header(header, str(value))
        self._handler.end_headers()


def says(*pieces, finish="stop", usage=USAGE, **beside):
    """A well-formed reply, one chunk a piece if streamed. `beside` adds fields such as `reasoning`."""

    def reply(request):
        if request.body.get("stream"):
            first = request.delta(role="assistant", content=None, **beside)
            counted = [request.chunk([], usage=usage)] if usage and "stream_options" in request.body else []
            last = [request.delta(finish), *counted, "data: [DONE]\n\n"]
            request.stream([first, *(request.delta(content=piece) for piece in pieces), *last])
        else:
            message = {"role": "assistant", "content": "".join(pieces), **beside}
            choices = [{"index": 0, "message": message, "finish_reason": finish}]
            request.send(200, "application/json", request.envelope("chat.completion", choices, usage=usage))

    return reply


def status(code, message="Something went wrong."):
    return lambda request: request.send(code, "application/json", json.dumps({"error": {"message": message}}))


def raw(text, content_type="text/event-stream"):
    return lambda request: request.send(200, content_type, text)


def numbered(request):
    """The quietest form, but for its line, if it has one."""
    has_line = "line" in (request.schema or {}).get("properties", {})
    return {"line": f"Scripted line {request.number}."} if has_line else {}


def quiet(request):
    return {}


def after(seconds, reply):
    return lambda request: None if request.stopping.wait(seconds) else reply


def echo(request):
    says(request.text)(request)


def no_choices(request):
    if request.body.get("stream"):
        request.stream([request.chunk(None), "data: [DONE]\n\n"])
    else:
        request.send(200, "application/json", request.envelope("chat.completion", None))


def hang(request):
    request.stopping.wait()


def drip(request):
    """Blank lines for ever, each of which restarts a per-read timeout."""
    request.stream("\n" for _ in iter(lambda: request.stopping.wait(0.02), True))


def babble(request):
    request.stream(request.delta(content="and on " * 100) for _ in iter(request.stopping.is_set, True))


def hang_up(request):
    raise ConnectionAbortedError


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        if self.path != "/v1/chat/completions":
            self.send_error(404)
            return
        request, reply = self.server.take(self)
        self.server.stopping.wait(self.server.delay)
        request.answer(reply)

    def do_GET(self):
        if self.path != "/v1/models" or self.server.models is None:
            self.send_error(404)
            return
        models = [
            {"id": name, "object": "model", "created": 0, "owned_by": "me"} for name in self.server.models
        ]
        body = json.dumps({"object": "list", "data": models}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, *replies, then=quiet, delay=0, models=("scripted",)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = deque(replies)
        self.then = then
        self.delay = delay
        self.models = models
        self.requests = []
        self._scripts = {}
        self.stopping = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environ = {"TABLEHOST_MODEL": "scripted", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": ""}
        self._taking = threading.Lock()

    def script(self, **stages):
        with self._taking:
            self._scripts |= {stage: deque(r) if isinstance(r, list) else r for stage, r in stages.items()}
        return self

    def asked(self, stage):
        return [request for request in self.requests if request.stage == stage]

    def take(self, handler):
        with self._taking:
            self.requests.append(request := Request(handler, len(self.requests) + 1))
            script = self._scripts.get(request.stage, deque())
            if not isinstance(script, deque):
                return request, script
            return request, (script or self.replies or deque([self.then])).popleft()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()
