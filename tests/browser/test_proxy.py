"""The manual's nginx configuration, in front of a real server."""

import pytest
from playwright.sync_api import expect

from tablehost import limits
from tests.support.proxy import Proxy


@pytest.fixture
def proxy(serve, tmp_path):
    proxy = Proxy(tmp_path)
    server = serve(url=proxy.url)
    proxy.key = server.settings.operator_key
    with proxy.before(server.url):
        yield proxy


def found(proxy):
    return proxy.request("POST", "/api/rooms", {"name": "Ann"}, proxy.key).json


def test_an_operator_and_a_guest_meet_over_tls(proxy, phone):
    ann, bo = (phone(url=proxy.url, ignore_https_errors=True) for _ in range(2))
    sockets = []
    bo.page.on("websocket", lambda socket: sockets.append(socket.url))
    ann.page.goto(f"{proxy.url}/?key={proxy.key}")
    assert ann.page.url == f"{proxy.url}/"
    code = ann.create("Ann")
    assert f"{proxy.url}/r/{code}" in ann.page.content()
    bo.join(code, "Bo")
    bo.say("over TLS")
    expect(ann.stream).to_contain_text("over TLS")
    assert [url.partition("/api/")[0] for url in sockets] == [f"wss://{proxy.host}"]
    cookies = {c["name"]: (c["secure"], c["httpOnly"]) for c in ann.context.cookies()}
    assert cookies["operator"] == cookies[f"seat_{code}"] == (True, True)
    logs = "".join(log.read_text() for log in proxy.folder.glob("*.log"))
    assert "POST 201" in logs
    assert proxy.key not in logs
    assert code not in logs


def test_a_visitor_is_not_taken_for_the_operator_or_for_another_visitor(proxy):
    for headers in ({}, {"Host": "localhost"}, {"Host": "127.0.0.1", "X-Forwarded-For": "127.0.0.1"}):
        assert proxy.request("POST", "/api/rooms", {"name": "E"}, headers=headers).status == 403
    seats = f"/api/rooms/{found(proxy)['room']}/seats"
    downgraded = proxy.request("POST", seats, {"name": "E"}, headers={"Origin": f"http://{proxy.host}"})
    assert downgraded.json["code"] == "wrong_origin"
    guesses = [
        proxy.request("GET", "/r/BCDFGHJK", headers={"X-Forwarded-For": f"203.0.113.{n}"}).status
        for n in range(limits.MISSES.most + 10)
    ]
    assert (guesses[0], 429 in guesses) == (404, True)
    assert proxy.request("POST", seats, {"name": "Bo"}, source="127.0.0.2").status == 201


def test_the_size_of_an_upload_is_judged_by_the_server(proxy):
    ann = found(proxy)
    largest, larger = (
        proxy.request("POST", f"/api/rooms/{ann['room']}/personas", b"x" * size, ann["token"])
        for size in (limits.CHARACTER_CARD.most, limits.CHARACTER_CARD.most + 1)
    )
    assert (largest.json["code"], larger.json["code"]) == ("bad_card", "too_large")
    assert "max-age" in larger.headers["Strict-Transport-Security"]
