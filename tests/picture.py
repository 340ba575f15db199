"""Makes docs/picture.webp from the running product: `make picture`."""

import base64
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tablehost import load_registry
from tests.support.phones import HOME_WIFI_HOST, TV, Phone, chromium
from tests.support.serving import ThreadServer
from tests.support.tour import owed

PICTURE = Path(__file__).parents[1] / "docs" / "picture.webp"
NAMES = ("Ann", "小雨", "Bo", "Cy", "Dee", "阿明")
CLUES = (
    "I have seen one this week",
    "小时候就很喜欢",
    "Better with friends",
    "Everyone knows it",
    "Hard to describe, this",
    "说多了就暴露了",
)
SCREEN = {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 2}
STAGE = """<style>
body {{ margin: 0; display: flex; gap: 20px; align-items: center; justify-content: center; height: 100vh; }}
img {{ border: 7px solid #1d1b19; outline: 1px solid #6b655d; }}
.phone {{ width: 290px; border-radius: 30px; }}
.tv {{ width: 920px; border-radius: 12px; }}
</style><img class="phone" src="{}"><img class="tv" src="{}"><img class="phone" src="{}">"""


def shot(phone):
    return "data:image/png;base64," + base64.b64encode(phone.page.screenshot()).decode()


def mid_game(browser, server):
    """Undercover at its first vote: a phone that holds its word, the TV, and a phone in Chinese."""
    seats = server.party(*NAMES)
    ann, yu = Phone(browser, server.url, **SCREEN), Phone(browser, server.url, "zh", **SCREEN)
    tv = Phone(browser, server.url, **TV)
    ann.sit(seats[0])
    yu.sit(seats[1])
    tv.sit(seats[0], "/tv")
    seats[0].do("load", cartridge="undercover")
    for seat in seats:
        seat.do("sit", playing=True)
    seats[0].do("start")
    for seat, clue in zip(seats, CLUES, strict=True):
        seat.do("say", text=clue)
    for seat in (seats[0], *seats[3:]):
        seat.do("touch", target=owed(seat)["handle"], action="pick", options=[seats[2].seat])
    for each in (ann, yu, tv):
        expect(each.page.locator("#table .card--vote .card__foot")).to_contain_text("Bo")
        expect(each.page.locator("#table .card--vote .card__foot")).not_to_contain_text(NAMES[-1])
    ann.table.locator(".secret").first.hover()
    ann.page.mouse.down()
    expect(ann.table.locator(".secret__face").first).to_be_visible()
    return shot(ann), shot(tv), shot(yu)


def main(path):
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = ThreadServer(load_registry(), Path(folder, "rooms.db"), lan=HOME_WIFI_HOST, open=True)
        try:
            shots = mid_game(browser, server)
        finally:
            server.stop()
        stage = browser.new_page(viewport={"width": 1600, "height": 610}, device_scale_factor=1.25)
        stage.set_content(STAGE.format(*shots))
        Image.open(io.BytesIO(stage.screenshot(omit_background=True))).save(path, quality=82)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else PICTURE)
