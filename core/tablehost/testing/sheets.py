"""The sheets, as a room draws them."""

from tablehost.plugins.registry import Registry
from tablehost.text import Lang


def drawn_sheets(registry: Registry, lang: Lang) -> str:
    """The HTML of the drawer, with a form for each instrument."""
    from tablehost.web.render import Renderer

    renderer = Renderer(registry)
    return renderer.template("drawer.html", {}, lang, shelf=(), sheets=renderer.sheets())
