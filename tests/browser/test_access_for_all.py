"""Every screen, at 320 px with the longest names: axe-core finds nothing serious, and nothing overflows."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.tour import tour

NARROW = {"viewport": {"width": 320, "height": 640}}
AXE = """async rules => {
    const options = {resultTypes: ["violations"], preload: false, ...(rules && {runOnly: rules})};
    const {violations} = await axe.run(document.querySelector("dialog[open]") ?? document, options);
    return violations
        .filter(rule => ["serious", "critical"].includes(rule.impact))
        .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.target}: ${node.failureSummary}`));
}"""
# axe gives no verdict on text over a gradient, so it is shown the colour underneath.
FLATTEN = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { background-image: none !important; }");
    document.adoptedStyleSheets = [sheet];
}"""


def barriers(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
        page.evaluate(FLATTEN)
    page.emulate_media(color_scheme="dark")
    # The dark scheme changes only colours.
    found = [f"dark {each}" for each in page.evaluate(AXE, ["color-contrast", "link-in-text-block"])]
    page.emulate_media(color_scheme="light")
    return found + page.evaluate(AXE, None)


def listed(found):
    return "\n".join(f"{screen}: {fault}" for screen, faults in found.items() for fault in faults)


def test_no_screen_has_a_serious_barrier_or_overflows(server, phone):
    ann = phone(**NARROW)
    found = {screen: ann.overflowing() + barriers(ann.page) for screen in tour(ann, server, "en")}
    assert not (faults := listed(found)), faults


def test_no_screen_overflows_in_chinese(server, phone):
    yu = phone("zh", **NARROW)
    found = {screen: yu.overflowing() for screen in tour(yu, server, "zh")}
    assert not (faults := listed(found)), faults


def test_the_checks_see_a_planted_fault(server, phone):
    ann = phone(**NARROW)
    ann.page.goto(server.url)
    ann.page.locator("h1").evaluate("h => Object.assign(h.style, {opacity: 0.2, width: '400px'})")
    assert [each.split(":")[0] for each in barriers(ann.page)] == ["dark color-contrast", "color-contrast"]
    assert ann.overflowing()
