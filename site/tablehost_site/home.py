"""The home page: the manual's first page, with what is installed put on show."""

from collections.abc import Sequence

from tablehost import Lang, Registry, Text
from tablehost_site.markup import blocks, section
from tablehost_site.overviews import tiles
from tablehost_site.samples import Samples

_FULL_WIDTH = "---\nhide: [navigation, toc]\n---"


def home_page(written: str, manual: Sequence[str], registry: Registry, samples: Samples, lang: Lang) -> str:
    title, lede, rest = [*written.strip().split("\n\n", 2), "", ""][:3]
    ways = {Text("Get started", "开始使用"): manual[0]} if manual else {}
    if registry.cartridges:
        ways[Text("See the games", "看看有哪些游戏")] = "cartridges/index.md"
    buttons = " ".join(f"[{label[lang]}]({path}){{.md-button}}" for label, path in ways.items())
    shelf = tiles(registry, "cartridges", lang, "") if registry.cartridges else ""
    return blocks(
        _FULL_WIDTH,
        '<div class="hero"></div>',
        title,
        lede,
        buttons,
        samples.showcase(),
        rest,
        section(Text("On the shelf", "现成的游戏")[lang] + " {#on-the-shelf data-search-exclude}", shelf),
    )
