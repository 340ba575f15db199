"""The built site in a browser."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.phones import LAPTOP, PHONE, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, site):
    """Opens a page of the site, served under a path as on a pages host. It may ask for nothing else."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent))
    Thread(target=server.serve_forever, args=(0.05,)).start()
    root = f"http://127.0.0.1:{server.server_port}/{site.name}/"
    asked, faults = [], []

    def visit(path, device):
        page = browser.new_page(**device)
        page.on("request", lambda request: asked.append(request.url))
        page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(root + path)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    server.shutdown()
    server.server_close()
    assert faults == []
    assert [url for url in asked if not url.startswith(root)] == []


@pytest.mark.parametrize(
    ("home", "searches"),
    [
        ("index.html", {"klaxon": "Buzzer", "poll": "Vote", "抢答器": "Buzzer"}),
        (
            "zh/index.html",
            {"抢答": "抢答器", "poll": "投票", "电铃": "抢答器", "发牌": "发牌", "谁手快": "抢答器"},
        ),
    ],
)
def test_search_finds_names_synonyms_and_words_inside_a_chinese_sentence(visit, home, searches):
    page = visit(home, LAPTOP)
    box = page.locator(".md-search__input")
    box.click()
    for query, title in searches.items():
        box.fill(query)
        # Material searches when a key comes up.
        box.press("End")
        best = page.locator(".md-search-result__item").first
        expect(best.locator("h1")).to_have_text(title)
        expect(best.locator("mark").filter(has_text=query[-1]).first).to_be_visible()


def test_on_a_phone_the_switch_keeps_the_page_and_nothing_overflows(visit):
    page = visit("instruments/vote.html", PHONE)
    for switch, title in [("中文", "投票"), ("English", "Vote")]:
        page.get_by_role("link", name=switch, exact=True).tap()
        expect(page.locator("h1")).to_contain_text(title)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
