"""Many phones on one event loop. Like the page, each reconnects after a random wait and resends by `id`."""

import asyncio
import itertools
import json
import random
import shlex
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from wsproto import ConnectionType, WSConnection, events

from tests.support.serving import TABLEHOST, ProcessServer


class ShellServer(ProcessServer):
    """`tablehost serve`, started from a shell with a usual limit of open files, and with its log kept."""

    def __init__(self, folder, ulimit="-Sn 1024"):
        self.path, self._log, script = folder / "rooms.db", folder / "log", folder / "serve"
        command = f'{shlex.quote(TABLEHOST)} "$@" 2>>{shlex.quote(str(self._log))}'
        script.write_text(f"#!/bin/sh\nulimit {ulimit}\nexec {command}\n")
        script.chmod(0o700)
        super().__init__(self.path, "--moves-per-second", "100000", command=str(script))

    @property
    def log(self):
        return self._log.read_text().splitlines()

    def seat(self, rooms, seats):
        with ThreadPoolExecutor(32) as pool:
            parties = pool.map(lambda _: self.party(*(f"P{n}" for n in range(seats))), range(rooms))
            return [seat for party in parties for seat in party]


class Phone:
    def __init__(self, seat, form="json", longest_wait=8):
        self.seat, self._form, self._longest_wait = seat, form, longest_wait
        self.ready = asyncio.Event()
        self.openings = self.changes = self.resent = self.resent_though_stored = 0
        self.acknowledged = []
        self._unanswered = {}
        self._ids = itertools.count()
        self._failures = 0

    async def say(self):
        """Say something that nobody else says, through however many connections that takes."""
        text = f"{self.seat.seat} says {next(self._ids)}"
        answer = self._unanswered[text] = asyncio.get_running_loop().create_future()
        if self.ready.is_set():
            self._send(text)
        assert (await answer)["ok"], answer.result()
        self.acknowledged.append(text)

    async def run(self):
        while True:
            with suppress(OSError):
                await self._connection()
            self.ready.clear()
            wait = min(self._longest_wait, 0.4 * 2 ** min(self._failures, 10))
            self._failures += 1
            await asyncio.sleep(wait * random.uniform(0.5, 1))

    async def _connection(self):
        address = urlsplit(self.seat.server.url)
        reader, self._writer = await asyncio.open_connection(address.hostname, address.port)
        try:
            self._ws = WSConnection(ConnectionType.CLIENT)
            path = f"/api/rooms/{self.seat.room}/socket?format={self._form}"
            bearer = (b"Authorization", f"Bearer {self.seat.token}".encode())
            self._writer.write(self._ws.send(events.Request(address.netloc, path, extra_headers=[bearer])))
            parts = []
            while data := await reader.read(1 << 16):
                self._ws.receive_data(data)
                for event in self._ws.events():
                    if isinstance(event, events.CloseConnection | events.RejectConnection):
                        return
                    if isinstance(event, events.TextMessage):
                        parts.append(event.data)
                        if event.message_finished:
                            self._hear(json.loads("".join(parts)))
                            parts.clear()
        finally:
            self._writer.close()

    def _hear(self, frame):
        if frame["type"] == "answer":
            self._unanswered.pop(frame["id"]).set_result(frame)
        elif frame["type"] in ("view", "opening"):
            self.openings += 1
            self._failures = 0
            self.resent += len(self._unanswered)
            self.resent_though_stored += sum(
                line.get("text") in self._unanswered
                for line in frame.get("stream", ())
                if isinstance(line, dict)
            )
            for text in self._unanswered:
                self._send(text)
            self.ready.set()
        elif frame["type"] == "change":
            self.changes += 1

    def _send(self, text):
        if not self._writer.is_closing():
            move = json.dumps({"id": text, "do": "say", "text": text})
            self._writer.write(self._ws.send(events.TextMessage(move)))


@asynccontextmanager
async def connected(seats, **options):
    phones = [Phone(seat, **options) for seat in seats]
    async with asyncio.TaskGroup() as group:
        running = [group.create_task(phone.run()) for phone in phones]
        await until(lambda: all(phone.ready.is_set() for phone in phones))
        yield phones
        for task in running:
            task.cancel()


async def until(holds, patience=90):
    async with asyncio.timeout(patience):
        while not holds():
            await asyncio.sleep(0.01)


async def all_served(phones):
    """Every phone makes a move at once, and must be answered and shown a change."""
    before = [phone.changes for phone in phones]
    await asyncio.wait_for(asyncio.gather(*(phone.say() for phone in phones)), 90)
    await until(lambda: all(phone.changes > count for phone, count in zip(phones, before, strict=True)))


async def storm(server, phones):
    """Kill the server and start it again. Returns the seconds from its start until every phone is back."""
    before = [phone.openings for phone in phones]
    server.kill()
    await asyncio.to_thread(server.start)
    began = asyncio.get_running_loop().time()
    await until(lambda: all(phone.openings > count for phone, count in zip(phones, before, strict=True)))
    return asyncio.get_running_loop().time() - began


async def interrupted(server, seats, endings, in_flight=4):
    """Keep moves in flight while each of `endings` stops the server, then audit the streams."""
    chance, talking = random.Random(0), True

    async def talk(phone):
        while talking:
            await phone.say()

    async with connected(seats, longest_wait=0.1) as phones:
        talkers = asyncio.gather(*(talk(phone) for phone in phones for _ in range(in_flight)))
        for end in endings:
            wanted = _said(phones) + len(phones) * in_flight
            await until(lambda wanted=wanted: _said(phones) > wanted or talkers.done())
            await asyncio.sleep(chance.uniform(0, 0.1))
            await asyncio.to_thread(end)
            await asyncio.to_thread(server.start)
        talking = False
        await asyncio.wait_for(talkers, 90)
    return audit(phones)


def audit(phones):
    acknowledged = {(phone.seat.room, text) for phone in phones for text in phone.acknowledged}
    readers = {phone.seat.room: phone.seat for phone in phones}
    stored = Counter((room, text) for room, seat in readers.items() for text in said_in(seat))
    return {
        "acknowledged": len(acknowledged),
        "resent": sum(phone.resent for phone in phones),
        "resent_though_stored": sum(phone.resent_though_stored for phone in phones),
        "lost": len(acknowledged - stored.keys()),
        "doubled": stored.total() - len(stored),
    }


def said_in(seat):
    """All that was said in a seat's room, oldest first."""
    lines, page = [], seat.view()["stream"]
    while page:
        lines[:0] = page
        page = seat.get(f"/stream?before={page[0]['id']}").json["stream"]
    return [line["text"] for line in lines if line["kind"] == "say"]


def _said(phones):
    return sum(len(phone.acknowledged) for phone in phones)
