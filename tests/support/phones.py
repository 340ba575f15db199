"""People's phones, as Chromium contexts that record everything they are sent."""

import base64
import os
import re
import shutil
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False, "has_touch": False}
TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
HOME_WIFI_HOST = "party.test"
"""Resolves to this machine, but is not localhost: pages under it are not a secure context."""

_PATIENCE_MS = 15_000
_FEATURES_OFF = (
    # Each new context would start renderers for an address bar that nobody sees, and a spare one.
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
    # Chromium reads only the last --disable-features, so this one must repeat Playwright's own.
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter",
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
    "SuppressFullscreenFromUnfocusedView,TcpPortRandomizationWin,ThirdPartyStoragePartitioning",
)
_ARGUMENTS = [
    f"--host-resolver-rules=MAP {HOME_WIFI_HOST} 127.0.0.1",
    "--no-proxy-server",
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # Drawing straight in software is cheaper than emulating a GPU.
    "--disable-gpu",
    "--disable-software-rasterizer",
]


@contextmanager
def chromium():
    """The Chromium on PATH. Without one the test is skipped, except in CI."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("browser tests need a Chromium on PATH")
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_ARGUMENTS)
        yield browser
        browser.close()


class Phone:
    """`received` has every response body and socket frame; `faults`, script errors and CSP violations."""

    def __init__(self, browser, url, lang="en", **options):
        self.url = url
        self.received, self.sent, self.requested, self.faults = [], [], [], []
        self.context = browser.new_context(**{**PHONE, "locale": lang, "reduced_motion": "reduce", **options})
        self.context.set_default_timeout(_PATIENCE_MS)
        self.page = page = self.context.new_page()
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("websocket", self._listen)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._logged)
        # Each response is held until it is read, because a navigation discards the bodies before it.
        self._devtools = self.context.new_cdp_session(page)
        self._devtools.on("Fetch.requestPaused", self._record)
        self._devtools.send("Fetch.enable", {"patterns": [{"requestStage": "Response"}]})

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.received.append(frame))
        socket.on("framesent", lambda frame: self.sent.append(frame))

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _record(self, paused):
        request = {"requestId": paused["requestId"]}
        # Redirects and failed requests have no body, and the page may be closing.
        with suppress(Error):
            reply = self._devtools.send("Fetch.getResponseBody", request)
            body = base64.b64decode(reply["body"]).decode() if reply["base64Encoded"] else reply["body"]
            self.received.append(body)
        with suppress(Error):
            self._devtools.send("Fetch.continueRequest", request)

    def create(self, name):
        """Found a room from the landing page. Returns its code."""
        self.page.goto(self.url)
        self._enter(name)
        return self.code

    def join(self, code, name):
        self.page.goto(f"{self.url}/r/{code}")
        self._enter(name)

    def sit(self, client, page=""):
        """Open the room, or its `page`, in a seat that was taken through the API, which skips the door."""
        self.context.add_cookies([{"name": f"seat_{client.room}", "value": client.token, "url": self.url}])
        self.page.goto(f"{self.url}/r/{client.room}{page}")
        self.connected()

    def _enter(self, name):
        self.page.locator("[data-enter] input").fill(name)
        self.page.locator("[data-enter] button").click()
        self.connected()

    def connected(self):
        expect(self.page.locator("#room")).to_have_attribute("data-connection", "open")

    @property
    def code(self):
        return self.page.locator("#room").get_attribute("data-code")

    @property
    def seat(self):
        return self.page.locator("#room").get_attribute("data-you")

    @property
    def stream(self):
        return self.page.locator("#lines")

    @property
    def table(self):
        return self.page.locator("#slots")

    def card(self, handle):
        """A card on the table, or the game under the name `game`."""
        return self.table.locator(f'[data-key="{handle}"]')

    def tap(self, label, within=None):
        """Tap the button that has this whole label, or that matches this pattern."""
        (within or self.page).get_by_role("button", name=label, exact=True).click()

    def say(self, text):
        self.page.locator("#draft").fill(text)
        self.page.locator("#send").click()

    def load(self, name):
        """Pick a game from the shelf."""
        self.page.locator('.composer [data-open="drawer"]').click()
        self.page.locator('#drawer [data-open="shelf"]').click()
        self.tap(re.compile(f"^{re.escape(name)}"), self.page.locator("#shelf"))

    def sheet(self, kind):
        """Open an instrument's sheet."""
        self.page.locator('.composer [data-open="drawer"]').click()
        self.page.locator(f'#drawer [data-open="sheet-{kind}"]').click()
        return self.page.locator(f"#sheet-{kind}")

    def peek(self):
        """Hold the first secret on the table, and read it."""
        secret = self.table.locator(".secret").first
        secret.hover()
        self.page.mouse.down()
        expect(secret.locator(".secret__face")).to_be_visible()
        text = secret.locator(".secret__face").inner_text().strip()
        self.page.mouse.up()
        return text

    def overflowing(self):
        """Whatever reaches past the screen's side, outside the strips that are meant to scroll."""
        return self.page.evaluate(
            """width => [...document
                .querySelectorAll("body *:not(svg *, #tabs *, #targets *, table *, table)")]
                .filter(e => e.checkVisibility() && e.getBoundingClientRect().right > width + 1)
                .map(e => e.outerHTML.slice(0, 80))""",
            self.page.viewport_size["width"],
        )
