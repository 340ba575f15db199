"""Sample cards and games, played in a room in memory and drawn by the room's own templates."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from random import Random
from typing import Any

from tablehost import Cartridge, Instrument, Lang, Registry, Rehearsal, Renderer, Text, improvise
from tablehost_site.markup import Unbuildable

STYLESHEET = "assets/cards.css"

_PLAYERS = (Text("Ann", "小安"), Text("Ben", "阿本"), Text("Cleo", "晨晨"), Text("Dev", "大卫"))
_WORDS = (
    Text("A goose", "大鹅"),
    Text("An owl", "猫头鹰"),
    Text("A beaver", "河狸"),
    Text("A skunk", "臭鼬"),
)
_OPEN = Text("On {name}'s phone", "{name}的手机上").format(name=_PLAYERS[0])
_FINISHED = Text("When it is over", "结束之后")


def knobs_of(instrument: Instrument[Any, Any, Any], lang: Lang) -> dict[str, Any]:
    return {**instrument.sample, **(instrument.sample_zh if lang == "zh" else {})}


class Samples:
    def __init__(self, registry: Registry, lang: Lang) -> None:
        self._registry, self._lang = registry, lang
        self._renderer = Renderer(registry, strict=True)

    def stylesheet(self) -> str:
        """The room's own, for a shadow root: there, neither it nor the theme can restyle the other."""
        return self._renderer.stylesheet().replace(":root", ":host")

    def cards(self, instrument: Instrument[Any, Any, Any]) -> str:
        """Its card when it is armed and, if it then differs, once everybody has answered."""
        figures = (
            f"<figure>{_isolated(card, '../')}<figcaption>{caption[self._lang]}</figcaption></figure>"
            for caption, card in zip((_OPEN, _FINISHED), self._drawn(instrument), strict=False)
        )
        return f'<div class="felt" data-search-exclude>{"".join(figures)}</div>'

    def showcase(self) -> str:
        """For the home page: a few finished cards."""
        chosen = [self._registry.instruments.get(kind) for kind in ("roll", "spinner", "vote")]
        cards = "".join(f"<figure>{_isolated(self._drawn(i)[-1], '')}</figure>" for i in chosen if i)
        return cards and f'<div class="felt felt--home" data-search-exclude>{cards}</div>'

    def game(self, cartridge: Cartridge) -> str:
        with self._blaming("cartridges", cartridge.id, "its sample game cannot be played"):
            director = self._registry.directors[cartridge.director]
            passages = director.sample(cartridge, self._registry, self._lang)
        told = "".join(
            f"<dt>{escape(phase)}</dt>" + "".join(f"<dd>{escape(line)}</dd>" for line in lines)
            for phase, lines in passages
        )
        return told and f'<dl class="game" tabindex="0" data-search-exclude>{told}</dl>'

    def _drawn(self, instrument: Instrument[Any, Any, Any]) -> list[str]:
        with self._blaming("instruments", instrument.id, "its `sample` cannot be shown"):
            return list(dict.fromkeys(self._play(instrument)))

    def _play(self, instrument: Instrument[Any, Any, Any]) -> Iterator[str]:
        lang = self._lang
        table = Rehearsal(self._registry, (name[lang] for name in _PLAYERS), lang=lang)
        seats = list(table.room.seats)
        armed = table.send(
            seats[0], {"do": "arm", "kind": instrument.id, "knobs": knobs_of(instrument, lang)}
        )
        if armed.message:
            raise ValueError(armed.message.en)
        yield from self._on_table(table, seats[0])
        if instrument.panel:
            return
        chance = Random(3)
        for seat, words in zip(seats, _WORDS, strict=True):
            if owed := next((request for request in table.requests(seat) if request.owed), None):
                table.send(seat, improvise(owed, chance, words[lang]))
        # The room refuses whichever of these the card does not need.
        for do in ("close", "reveal"):
            table.send(seats[0], {"do": do, "target": armed.handle})
        yield from self._on_table(table, seats[0])

    def _on_table(self, table: Rehearsal, seat: str) -> Iterator[str]:
        def stopped(countdown: re.Match[str]) -> str:
            minutes, seconds = divmod(round(float(countdown[1]) - table.now), 60)
            return f"{countdown[0]}{minutes}:{seconds:02}"

        view = table.view(seat)
        for card in view.cards:
            if card.get("unavailable"):
                raise ValueError("`show` or `show_to` failed")
            html = str(self._renderer.card(card, view.names, self._lang))
            # In a room a script fills these in.
            yield re.sub(r'data-deadline="([\d.]+)"[^>]*>(?=<)', stopped, html)

    @contextmanager
    def _blaming(self, kind: str, key: str, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            plugin = self._registry.origins[kind, key]
            raise Unbuildable(f"plugin {plugin}: {kind[:-1]} `{key}`: {what}: {error}") from error


def _isolated(card: str, root: str) -> str:
    return (
        f'<div class="sample" inert><template shadowrootmode="open">'
        f'<link rel="stylesheet" href="{root}{STYLESHEET}">'
        f'<link rel="stylesheet" href="{root}assets/sample.css">'
        f"{card}</template></div>"
    )
