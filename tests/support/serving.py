"""Real servers for tests: one in a thread with a clock that tests can move, and one as a process."""

import http.client
import json
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from pathlib import Path
from urllib.parse import urlsplit

import gevent
import gevent.event
import websocket

from tablehost.ledger.opening import open_ledger
from tablehost.web.access import Settings
from tablehost.web.server import Server, listen

TABLEHOST = str(Path(sys.executable).with_name("tablehost"))


class Reply:
    def __init__(self, response):
        self.status = response.status
        self.headers = response.headers
        self.body = response.read()

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


class Reachable:
    url: str

    def request(self, method, path, body=None, token=None, headers=None):
        connection = http.client.HTTPConnection(urlsplit(self.url).netloc, timeout=20)
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            connection.request(method, path, data, {"Content-Type": "application/json", **headers})
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def found(self, name="Ann", lang="en"):
        reply = self.request("POST", "/api/rooms", {"name": name, "lang": lang})
        assert reply.status == 201, reply.text
        return Client(self, **reply.json)

    def join(self, room, name):
        reply = self.request("POST", f"/api/rooms/{room}/seats", {"name": name})
        assert reply.status == 201, reply.text
        return Client(self, **reply.json)

    def party(self, *names, lang="en"):
        founder = self.found(names[0], lang)
        return [founder, *(self.join(founder.room, name) for name in names[1:])]


class Client:
    """A seat, as a program holds it."""

    def __init__(self, server, room, seat, token):
        self.server, self.room, self.seat, self.token = server, room, seat, token

    def get(self, path=""):
        return self.server.request("GET", f"/api/rooms/{self.room}{path}", token=self.token)

    def post(self, move, **headers):
        return self.server.request("POST", f"/api/rooms/{self.room}/moves", move, self.token, headers)

    def do(self, do, **fields):
        """Make a move that has to succeed."""
        answer = self.post({"do": do, **fields}).json
        assert answer["ok"], answer
        return answer

    def view(self):
        return self.get().json

    def card(self, handle):
        return next(card for card in self.view()["cards"] if card["handle"] == handle)

    def socket(self, query="", **options):
        url = f"{self.server.url.replace('http', 'ws')}/api/rooms/{self.room}/socket{query}"
        return Socket(url, self.token, **options)


class Socket:
    def __init__(self, url, token, **options):
        self.ws = websocket.create_connection(url, 20, header=[f"Authorization: Bearer {token}"], **options)
        self.frames = []

    def send(self, move):
        self.ws.send(move if isinstance(move, str) else json.dumps(move))

    def next(self):
        self.frames.append(json.loads(self.ws.recv()))
        return self.frames[-1]

    def until(self, wanted):
        while not wanted(frame := self.next()):
            pass
        return frame

    def answer(self):
        return self.until(lambda frame: frame["type"] == "answer")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ws.shutdown()


class ThreadServer(Reachable):
    def __init__(self, registry, path, **settings):
        self.registry, self.path, self._settings = registry, path, Settings(**settings)
        self._skipped = 0.0
        self._port = 0
        self.start()

    def now(self):
        return time.time() + self._skipped

    def start(self):
        started = Future()
        self._thread = threading.Thread(target=self._serve, args=(started,), daemon=True)
        self._thread.start()
        started.result(20)

    def _serve(self, started):
        try:
            self.ledger = open_ledger(str(self.path))
            self._server = Server(self.registry, self.ledger, listen(self._port), self._settings, self.now)
        except Exception as error:
            started.set_exception(error)
            return
        self.settings = self._server.settings
        self._port = self.settings.port
        self.url = f"http://127.0.0.1:{self._port}"
        self._loop, self._stopping = gevent.get_hub().loop, gevent.event.Event()
        started.set_result(None)
        self._stopping.wait()
        self._server.stop()
        self.ledger.close()

    def advance(self, seconds):
        """Move the clock on, and return once the deadlines that fell due have been stored and shown."""
        self._skipped += seconds
        if not self._thread.is_alive():
            return
        done = Future()

        def catch_up():
            self._server.rooms.tick()
            while self.ledger.due(self.now()):
                gevent.sleep(0.005)
            gevent.sleep(0.005)
            self._server.sockets.beat()
            done.set_result(None)

        self._loop.run_callback_threadsafe(gevent.spawn, catch_up)
        done.result(20)

    def stop(self):
        if self._thread.is_alive():
            self._loop.run_callback_threadsafe(self._stopping.set)
            self._thread.join(20)

    def restart(self):
        self.stop()
        self.start()


class ProcessServer(Reachable):
    """`tablehost serve`, as its users start it."""

    def __init__(self, path, *arguments, env=None, command=TABLEHOST):
        self._command = [command, "serve", "--db", str(path), *arguments]
        self._env = env
        self._port = 0
        self.start()

    def start(self):
        command = [*self._command, "--port", str(self._port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=self._env)
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self._port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
