"""Every screen of the product, visited by one phone whose company has the longest names allowed."""

from playwright.sync_api import expect

from tablehost import limits
from tests.support.phones import TV

LONGEST = limits.NAME.most
NAMES = ("W" * LONGEST, "龘" * LONGEST, "Maximiliana Featherstone", "欧阳" * (LONGEST // 2))


def owed(client):
    """The card that awaits this seat."""
    return next(card for card in client.view()["cards"] if card.get("requests"))


def tour(phone, server, lang):
    """Yields each screen's name while the phone shows it."""
    seats = server.party(*NAMES, lang=lang)
    yield from _outside(phone, seats[0].room)
    phone.sit(seats[0])
    expect(phone.page.locator("#empty")).to_be_visible()
    yield "empty room"
    yield from _game(phone, seats)
    yield from _cards(phone, seats, lang)
    yield from _dialogs(phone)
    phone.sit(seats[0], "/tv")
    expect(phone.page.locator(".game__verdict")).to_be_visible()
    yield "TV, on a phone"
    own = phone.page.viewport_size
    phone.page.set_viewport_size(TV["viewport"])
    phone.page.reload()
    expect(phone.page.locator(".game__verdict")).to_be_visible()
    yield "TV"
    phone.page.set_viewport_size(own)
    phone.sit(seats[0])
    seats[0].do("pause")
    expect(phone.stream).to_contain_text("暂停" if lang == "zh" else "paused")
    yield "paused"
    yield from _studio(phone)
    phone.sit(seats[0])
    server.stop()
    expect(phone.page.locator("#connection")).to_be_visible()
    yield "offline"


def _outside(phone, code):
    page = phone.page
    paths = {"landing": "/", "wrong code": "/join?code=x", "not found": "/x", "the TV's door": "/tv"}
    for name, path in paths.items():
        page.goto(phone.url + path)
        yield name
    page.goto(f"{phone.url}/r/{code}")
    page.locator("[data-enter] input").fill(NAMES[0])
    page.locator("[data-enter] button").click()
    expect(page.locator(".refusal")).to_be_visible()
    yield "door, with a name that is taken"


def _studio(phone):
    page = phone.page
    page.goto(f"{phone.url}/studio")
    yield "studio"
    page.locator('[data-fork="undercover"]').click()
    expect(page.locator("#source")).to_be_visible()
    page.locator("#source").fill("id: [")
    expect(page.locator("#errors button").first).to_be_visible()
    yield "studio, with a mistake"


def _game(phone, seats):
    founder = seats[0]
    game = phone.card("game")
    founder.do("load", cartridge="undercover")
    for seat in seats:
        seat.do("sit", playing=True)
    expect(game.locator(".game__players li:not([data-empty])")).to_have_count(len(seats))
    yield "lobby"
    founder.do("start")
    expect(phone.table.locator(".secret")).to_be_visible()
    yield "game"
    for seat in seats:
        seat.do("say", text="Round and sweet")
    expect(phone.table.locator(".card--vote")).to_be_visible()
    yield "the game's vote"
    spy = min(seats, key=lambda seat: [_hand(other) for other in seats].count(_hand(seat)))
    for seat in seats:
        suspect = spy if seat is not spy else next(other for other in seats if other is not spy)
        seat.do("touch", target=owed(seat)["handle"], action="pick", options=[suspect.seat])
    expect(game.locator(".game__verdict")).to_be_visible()
    yield "ending"


def _hand(seat):
    return next(card["hand"] for card in seat.view()["cards"] if card["kind"] == "deal")


def _cards(phone, seats, lang):
    founder, other, *_ = seats
    other.do("say", text=f"@{NAMES[0]} https://example.org/{'a' * 80}")
    other.do("say", text="Psst", to=[founder.seat])
    other.do("go_around")
    handles = []
    answers = {"pick": {"options": ["面条" if lang == "zh" else "Noodles"]}, "deposit": {"text": "A goose"}}
    for kind, instrument in founder.server.registry.instruments.items():
        knobs = {**instrument.sample, **(instrument.sample_zh if lang == "zh" else {})}
        handles.append(founder.do("arm", kind=kind, knobs=knobs)["handle"])
    expect(phone.card(handles[-1])).to_be_attached()
    yield "open cards"
    for seat in seats:
        for card in seat.view()["cards"]:
            for move in (request["move"] for request in card.get("requests", [])[:1]):
                seat.post({**move, **answers.get(move.get("action"), {})})
    for handle in handles:
        for verb in ("close", "reveal"):
            founder.post({"do": verb, "target": handle})
    other.do("say", text="That is all")
    expect(phone.stream).to_contain_text("That is all")
    yield "finished cards"


def _dialogs(phone):
    """Whatever dialogs the page has, with their folded parts opened, so that a new one cannot be missed."""
    for dialog in phone.page.locator("dialog").all():
        name = dialog.evaluate(
            """dialog => {
                const selector = dialog.id === "respond" ? ".line__respond" : `[data-open="${dialog.id}"]`;
                const opener = [...document.querySelectorAll(selector)].at(-1);
                opener ? opener.click() : dialog.showModal();
                for (const details of dialog.querySelectorAll("details")) details.open = true;
                return dialog.id;
            }"""
        )
        yield f"dialog {name}"
        dialog.evaluate("dialog => dialog.close()")
