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
        ("index.html", {"klaxon": "Buzzer", "poll": "Vote", "密存": "Deposit", "抢答器": "Buzzer"}),
        (
            "zh/index.html",
            {"抢答": "抢答器", "poll": "投票", "电铃": "抢答器", "密存": "密存", "谁手快": "抢答器"},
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


# Parsing every page in one tab is much quicker than opening each. A sample card's markup is in a template.
CRAWL = """async () => {
  const root = new URL(".", location).href, pages = new Map(), faults = [];
  const parts = (node) => [node, ...[...node.querySelectorAll("template")].map((t) => t.content)];
  const load = async (address) => {
    const response = await fetch(address);
    if (!response.ok) faults.push(`missing ${address}`);
    const text = await response.text();
    if (address.endsWith(".css") && /(url\\(|@import)\\s*["']?(https?:)?\\/\\//.test(text))
      faults.push(`outside in ${address}`);
    return new DOMParser().parseFromString(address.endsWith(".html") ? text : "", "text/html");
  };
  const links = [new URL("index.html", root)];
  for (const link of links) {
    const address = link.origin + link.pathname;
    if (!pages.has(address)) {
      pages.set(address, await load(address));
      for (const node of parts(pages.get(address)).flatMap((p) => [...p.querySelectorAll("[href], [src]")])) {
        const url = new URL(node.getAttribute("href") ?? node.getAttribute("src"), address);
        if (url.href.startsWith(root)) links.push(url);
        else if (node.tagName != "A" || url.origin == location.origin) faults.push(`${address} uses ${url}`);
      }
    }
    const anchor = decodeURIComponent(link.hash.slice(1));
    if (anchor && !pages.get(address).getElementById(anchor)) faults.push(`no anchor ${link}`);
  }
  return [faults, [...pages.keys()].map((address) => address.slice(root.length))];
}"""


def test_every_page_is_reached_with_no_broken_link_and_nothing_from_outside(visit, site):
    faults, reached = visit("index.html", LAPTOP).evaluate(CRAWL)
    assert faults == []
    built = {page.relative_to(site).as_posix() for page in site.rglob("*.html") if page.name != "404.html"}
    assert built - set(reached) == set()
    assert {"reference/openapi.json", "zh/reference/device.schema.json"} <= set(reached)


def test_a_sample_card_is_drawn_with_the_rooms_own_style(visit):
    cards = visit("zh/instruments/vote.html", PHONE).locator(".card--vote")
    expect(cards).to_have_count(2)
    expect(cards.first).to_contain_text("饺子")
    expect(cards.last).to_have_attribute("data-state", "closed")
    expect(cards.first).to_have_css("background-color", "rgb(253, 246, 227)")
