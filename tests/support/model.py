"""A loopback endpoint that speaks the chat-completions protocol, as scripted or as badly as real ones do.

    with ModelServer("First reply.", status(429), then=echo) as model:
        ...  # point a client at model.url, or a server process at model.environ
        model.calls[0].prompt

A reply is a string, or a function of the Call. Each is used once, in order; `then` serves the rest.
"""

import json
import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


class Call:
    """One request, and the means to answer it."""

    def __init__(self, handler, number):
        self._handler = handler
        self.number = number
        self.headers = handler.headers
        self.body = json.loads(handler.rfile.read(int(handler.headers["Content-Length"])))
        self.prompt = "\n".join(message["content"] for message in self.body["messages"])
        self.stopping = handler.server.stopping

    def send(self, code, content_type, text):
        self._begin(code, content_type, "Content-Length", len(text.encode()))
        self._handler.wfile.write(text.encode())

    def stream(self, texts):
        self._begin(200, "text/event-stream", "Transfer-Encoding", "chunked")
        for text in texts:
            self._handler.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))
        self._handler.wfile.write(b"0\r\n\r\n")

    def envelope(self, kind, choices, **more):
        head = {"id": f"chatcmpl-{self.number}", "object": kind, "created": 0, "model": self.body["model"]}
        return json.dumps(head | {"choices": choices, **more}, ensure_ascii=False)

    def chunk(self, choices, **more):
        return f"data: {self.envelope('chat.completion.chunk', choices, **more)}\n\n"

    def delta(self, finish=None, **fields):
        return self.chunk([{"index": 0, "delta": fields, "finish_reason": finish}])

    def _begin(self, code, content_type, header, value):
        self._handler.send_response(code)
        self._handler.send_header("Content-Type", content_type)
        self._handler.send_header(header, str(value))
        self._handler.end_headers()


def says(*pieces, finish="stop", **beside):
    """A well-formed reply, one chunk a piece if streamed. `beside` adds fields such as `reasoning`."""

    def reply(call):
        if call.body.get("stream"):
            first = call.delta(role="assistant", content=None, **beside)
            last = [call.delta(finish), call.chunk([], usage=USAGE), "data: [DONE]\n\n"]
            call.stream([first, *(call.delta(content=piece) for piece in pieces), *last])
        else:
            message = {"role": "assistant", "content": "".join(pieces), **beside}
            choices = [{"index": 0, "message": message, "finish_reason": finish}]
            call.send(200, "application/json", call.envelope("chat.completion", choices, usage=USAGE))

    return reply


def status(code, message="Something went wrong."):
    return lambda call: call.send(code, "application/json", json.dumps({"error": {"message": message}}))


def raw(text, content_type="text/event-stream"):
    return lambda call: call.send(200, content_type, text)


def numbered(call):
    says("Scripted ", f"line {call.number}.")(call)


def echo(call):
    says(call.prompt)(call)


def no_choices(call):
    if call.body.get("stream"):
        call.stream([call.chunk(None), "data: [DONE]\n\n"])
    else:
        call.send(200, "application/json", call.envelope("chat.completion", None))


def hang(call):
    call.stopping.wait()


def drip(call):
    """Blank lines for ever, each of which restarts a per-read timeout."""
    call.stream("\n" for _ in iter(lambda: call.stopping.wait(0.02), True))


def babble(call):
    call.stream(call.delta(content="and on " * 100) for _ in iter(call.stopping.is_set, True))


def hang_up(call):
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
        call, reply = self.server.take(self)
        (says(reply) if isinstance(reply, str) else reply)(call)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    def __init__(self, *replies, then=numbered):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = deque(replies)
        self.then = then
        self.calls = []
        self.stopping = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.environ = {"TABLEHOST_MODEL": "scripted", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": ""}
        self._taking = threading.Lock()

    def take(self, handler):
        with self._taking:
            self.calls.append(Call(handler, len(self.calls) + 1))
            return self.calls[-1], self.replies.popleft() if self.replies else self.then

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()
