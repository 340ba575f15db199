"""A view and its changes as the frames that static/js/room.js draws."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablehost import limits
from tablehost.live.feed import Delta
from tablehost.plugins.registry import Registry
from tablehost.room import codec
from tablehost.room.state import Audience
from tablehost.room.view import CardView, FloorView, GameView, LineView, View
from tablehost.text import Lang, Text
from tablehost.web.render import Renderer
from tablehost.web.wire import JsonWire

Part = dict[str, Any]


class HtmlWire:
    """Nothing here knows who is reading: seats with the same change share its bytes."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._renderer = Renderer(registry)
        self._last_lines: tuple[object, str] = None, ""

    def opening(self, view: View, lang: Lang) -> bytes:
        names = view.names
        frame = {
            "type": "opening",
            "company": {
                "founder": view.founder,
                "seats": view.seats,
                "former": view.former,
                "scores": view.scores,
            },
            "floor": self._floor(view, names, lang),
            "channels": _channels(view.channels),
            "page": page(self._renderer, view.stream, names, lang),
            "slots": self._slots(view.game, view.cards, names, lang),
        }
        return codec.to_json(frame, lang)

    def change(self, change: Delta, names: Mapping[str, str], lang: Lang) -> bytes:
        frame: Part = {"type": "change"}
        if change.company is not None:
            frame["company"] = change.company
        if change.floor:
            frame["floor"] = self._floor(change.floor, names, lang)
        if change.channels is not None:
            frame["channels"] = _channels(change.channels)
        for part, revised in (("lines", False), ("revised", True)):
            if lines := [line for line in change.stream if line.revised == revised]:
                frame[part] = self._shared_lines(lines, names, lang)
        if change.game or change.cards or change.gone:
            frame |= {"slots": self._slots(change.game, change.cards, names, lang), "gone": change.gone}
        return codec.to_json(frame, lang)

    def draft(self, seat: str, text: str | None, lang: Lang) -> bytes:
        return JsonWire().draft(seat, text, lang)

    def _shared_lines(self, lines: Sequence[LineView], names: Mapping[str, str], lang: Lang) -> str:
        """Seats whose cards differ mostly get the same lines, one straight after the other."""
        if self._last_lines[0] != (asked := (lines, lang, names)):
            self._last_lines = asked, _lines(self._renderer, lines, names, lang)
        return self._last_lines[1]

    def _floor(self, floor: FloorView | View, names: Mapping[str, str], lang: Lang) -> Part:
        asked = self._renderer.template("floor.html", names, lang, around=floor.around, guest=floor.guest)
        groups = self._renderer.template("groups.html", names, lang, breakouts=floor.breakouts)
        asked = self._renderer.template("order.html", names, lang, paused=floor.paused, bid=floor.bid) + asked
        order = {"paused": floor.paused, "locked": floor.locked, "absent": floor.absent}
        adopted = self._renderer.template("adopted.html", names, lang, cast=floor.cast)
        return {
            "html": str(asked),
            "adopted": str(adopted),
            "groups": str(groups),
            "wake": floor.wake,
            **order,
            "tvs": floor.tvs,
        }

    def _slots(
        self, game: GameView | None, cards: Sequence[CardView], names: Mapping[str, str], lang: Lang
    ) -> list[Part]:
        slots = [self._card(card, names, lang) for card in cards]
        return [self._game(game, names, lang), *slots] if game else slots

    def _game(self, game: GameView, names: Mapping[str, str], lang: Lang) -> Part:
        cartridge = self._registry.cartridges.get(game["cartridge"])
        return {
            "key": "game",
            "title": game.get("name") or (cartridge.name if cartridge else game["cartridge"]),
            "html": str(self._renderer.game(game, names, lang)),
            "owed": _owed(game),
            "over": game["over"],
        }

    def _card(self, card: CardView, names: Mapping[str, str], lang: Lang) -> Part:
        instrument = self._registry.instruments.get(card["kind"])
        # The stream shows how a recorded card ended, so the table need not show it again.
        recorded = instrument is None or instrument.recorded
        return {
            "key": card["handle"],
            "title": card["title"] or (instrument.name if instrument else card["kind"]),
            "html": str(self._renderer.card(card, names, lang)),
            "owed": _owed(card),
            "deadline": card.get("deadline"),
            "private": "audience" in card,
            "panel": bool(instrument and instrument.panel),
            "folded": recorded and card["state"] not in ("open", "sealed"),
        }


def page(renderer: Renderer, lines: Sequence[LineView], names: Mapping[str, str], lang: Lang) -> Part:
    """A page of the stream, and whether there may be one before it."""
    return {"lines": _lines(renderer, lines, names, lang), "more": len(lines) >= limits.PAGE.most}


def _lines(renderer: Renderer, lines: Sequence[LineView], names: Mapping[str, str], lang: Lang) -> str:
    records = {line.id: renderer.card(line.card, names, lang, record=True) for line in lines if line.card}
    return str(renderer.template("lines.html", names, lang, lines=lines, records=records))


def _channels(channels: Sequence[Audience]) -> list[Part]:
    return [{"name": channel.name, "label": channel.label or Text(channel.name)} for channel in channels]


def _owed(view: CardView | GameView) -> bool:
    """A moment that may be declined still waits for its reader."""
    return any(request.owed or request.directive for request in view.get("requests", ()))
