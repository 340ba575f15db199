"""What a TV makes of a view: the few cards and lines that fit on one screen."""

from typing import Any

from tablehost.plugins.registry import Registry
from tablehost.room.view import CardView, View
from tablehost.text import Lang
from tablehost.web.render import Renderer

_CARDS = 4
_TALK = 2


def picture_of(view: View, registry: Registry, renderer: Renderer, lang: Lang) -> dict[str, Any]:
    names, game = view.names, view.game
    playing = bool(game and not game["over"])
    cards = _cards(view, registry, playing)
    # A verdict stays up until the table turns to something else.
    if not playing and any(card.get("awaited") for card in cards):
        game = None
    voices = {seat.id for seat in view.seats if seat.persona} | {
        game.get("host") if game and playing else None
    }
    lines = [line for line in view.stream if line.text]
    hosts = [line for line in lines if line.kind == "stock" or (line.kind == "say" and line.seat in voices)]
    since = lines[lines.index(hosts[-1]) + 1 :] if hosts else lines
    awaited = {seat for part in (game or {}, *cards) for seat in part.get("awaiting") or ()}
    html = renderer.template(
        "tv_picture.html",
        names,
        lang,
        view=view,
        game=renderer.game(game, names, lang) if game else None,
        cards=[(card["handle"], renderer.card(card, names, lang)) for card in cards[:_CARDS]],
        more=len(cards[_CARDS:]),
        awaited=awaited | set(view.around.waiting if view.around else ()),
        voice=hosts[-1] if hosts and (playing or len(since) <= _TALK) else None,
        talk=since[-_TALK:],
    )
    aloud = [{"id": line.id, "text": line.text} for line in hosts]
    return {"html": str(html), "aloud": aloud, "locked": view.locked}


def _cards(view: View, registry: Registry, playing: bool) -> list[CardView]:
    """Panels, then the newest first. A game's face-down cards would show nothing but their backs."""
    kinds = {kind for kind, instrument in registry.instruments.items() if instrument.panel}
    live = [card for card in view.cards if card["state"] in ("open", "sealed")]
    others = [c for c in live if c["kind"] not in kinds and (c.get("awaited") or not c.get("directed"))]
    # The latest result stays up until somebody is awaited, but a clock is always seen to ring.
    latest = next((line.card["handle"] for line in reversed(view.stream) if line.card), None)
    busy = playing or any(card.get("awaited") for card in others)
    ended = [c for c in view.cards if c["handle"] == latest and c not in live and not c.get("directed")]
    others += [card for card in ended if card["kind"] in kinds or not busy]
    return [*(card for card in live if card["kind"] in kinds), *reversed(others)]
