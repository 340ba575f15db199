import re
import socket
import sys

import pytest

from tablehost import limits
from tests.support.serving import ProcessServer

PUBLIC = "https://games.example.org"


def test_the_operators_link_outlives_a_restart_and_stays_out_of_the_log(tmp_path, capfd):
    def printed_key():
        return next(found[1] for line in server.process.stdout if (found := re.search(r"\?key=(\S+)", line)))

    file = tmp_path / "rooms.db.key"
    with ProcessServer(tmp_path / "rooms.db", "--url", "https://Games.example.org:443/") as server:
        key = printed_key()
        server.kill()
        server.start()
        assert printed_key() == key == file.read_text().strip()
        assert server.request("POST", "/api/rooms", {"name": "Ann"}, key, {"Origin": PUBLIC}).status == 201
        with socket.create_connection(("127.0.0.1", int(server.url.rpartition(":")[2]))) as garbled:
            garbled.sendall(f"GET /?key={key} and more HTTP/1.1\r\n\r\n".encode())
            assert b"400" in garbled.recv(100)
    assert key not in capfd.readouterr().err
    assert sys.platform == "win32" or file.stat().st_mode & 0o077 == 0


def test_a_wrong_link_says_so(server):
    reply = server.request("GET", "/?key=cut-short")
    assert (reply.status, "Copy the whole link" in reply.text) == (403, True)


def test_a_proxy_left_to_its_defaults_does_not_make_visitors_the_operator(server):
    with socket.create_connection(("127.0.0.1", server.settings.port)) as proxy:
        proxy.sendall(
            b'POST /api/rooms HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Length: 12\r\n\r\n{"name":"E"}'
        )
        assert b" 403 " in proxy.recv(100)


@pytest.mark.parametrize(
    ("headers", "secure"),
    [({}, False), ({"Host": "games.example.org"}, True), ({"X-Forwarded-For": "203.0.113.9"}, True)],
)
def test_cookies_are_secure_for_those_who_came_by_https(serve, headers, secure):
    reply = serve(url=PUBLIC, open=True).request("POST", "/api/rooms", {"name": "Ann"}, headers=headers)
    assert ("Secure" in reply.headers["Set-Cookie"]) is secure
    assert ("Strict-Transport-Security" in reply.headers) is secure


def test_one_ipv6_network_is_one_guesser(serve):
    server = serve(url=PUBLIC)

    def guess(address):
        return server.request("GET", "/api/rooms/BCDFGHJK", headers={"X-Forwarded-For": address}).status

    assert 429 in [guess(f"2001:db8::{n}") for n in range(limits.MISSES.most + 10)]
    assert guess("2001:db8:0:1::1") == 404


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/rooms/BCDFGHJK", "/assets/old/mark.svg"])
def test_every_answer_carries_the_security_headers(server, path):
    headers = server.request("GET", path).headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == ("nosniff", "same-origin")
