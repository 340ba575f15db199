"""A dry game told as it is played, for a cartridge's author to read."""

from collections.abc import Iterable
from itertools import pairwise
from random import Random
from typing import Any

from tablehost import Card, Registry, Request, Text, events, plain
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.dry_game import DryGame, Evening

_PRIVATE = Text("[only {who}] ", "[仅 {who} 可见] ")
_ASKED = Text("? {who}: {prompt}", "? {who}：{prompt}")
_PASSES = Text("… {seconds} s pass", "… 过了 {seconds} 秒")
_CARD = Text("card {handle}: {title}", "卡片 {handle}：{title}")
_STATES = {
    "closed": Text("closed", "已结束"),
    "revealed": Text("revealed", "已揭晓"),
    "sealed": Text("sealed", "已封存"),
}
_DIRECTIVE = Text("directive", "指示")
_FACTS = Text("facts", "事实")
_KEY = Text("key", "答案")
_STOCK = Text("stock line", "默认台词")
_CHANNEL = Text("channel {name}: {who}", "频道 {name}：{who}")
_OUT = Text("out: {who}", "出局：{who}")
_WINNERS = Text("winners: {who}", "胜者：{who}")
_NOBODY = Text("nobody", "无")
_AUTHORS_ONLY = ("?", "(", "…")
"""How prompts, status lines and waits begin. A reader of a sample game can do without them."""
_UNREAD = ("hash", "salt", "hashes", "proof")


def passages(opening: str, lines: Iterable[str]) -> list[tuple[str, list[str]]]:
    """A playthrough's lines under the name of each phase. The first phase is called `opening`."""
    told: list[tuple[str, list[str]]] = [(opening, [])]
    for before, line in pairwise(["-", *lines]):
        if not before:
            told.append((line.removeprefix("== ").removesuffix(" =="), []))
        elif line and not line.startswith(_AUTHORS_ONLY):
            told[-1][1].append(line.removeprefix("* "))
    return [passage for passage in told if passage[1]]


class Playthrough(DryGame):
    """With a `seat`, it tells only what that seat could see."""

    def __init__(
        self, registry: Registry, cartridge: FlowCartridge, evening: Evening, chance: Random, seat: str | None
    ) -> None:
        super().__init__(registry, cartridge, evening, chance)
        self.lines: list[str] = []
        self._seat = seat
        self._told = 0
        self._cards: dict[str, Card[Any, Any, Any]] = {}
        self._latest: dict[object, str | None] = {}

    def play(self) -> None:
        super().play()
        game = self.table.view(None).game or {}
        if game.get("winners"):
            self._add(_WINNERS.format(who=self._names(game["winners"])))
        for each in game.get("reveal", ()):
            self._add(f"  {self._spelled(each['seat'])}: {self._spelled(each['facts'])}")

    def send(self, seat: str, move: dict[str, Any], request: Request | None = None) -> None:
        if request and move["do"] != "say":
            self._moved(seat, move, request)
        self._cards |= self.table.room.cards
        super().send(seat, move, request)
        self._catch_up()

    def wait(self, seconds: float) -> None:
        self._add(_PASSES.format(seconds=round(seconds)))
        super().wait(seconds)
        self._catch_up()

    def _moved(self, seat: str, move: dict[str, Any], request: Request) -> None:
        for label, given in (
            (_DIRECTIVE, request.directive),
            (_FACTS, request.facts),
            (_KEY, request.secrets),
        ):
            if given:
                self._add(f"{self._spelled(label)}: {self._spelled(given)}", [seat])
        values = []
        for field in request.fields:
            if field.name in move:
                labels = {choice.value: choice.label for choice in field.choices}
                value = self._spelled(move[field.name], labels) or self._spelled(_NOBODY)
                values.append(f"{self._spelled(field.label)}: {value}")
        done = f"> {self._spelled(seat)} · {self._spelled(request.label)}"
        self._add(" · ".join([done, *values]), [seat] if values or "target" in move else None)

    def _catch_up(self) -> None:
        room, history = self.table.room, self.table.history
        self._cards |= room.cards
        # A card that was put away within the turn is still in the stream, as it last stood.
        recorded = {line.card.handle: line.card for s in room.streams.values() for line in s if line.card}
        self._cards |= {handle: card for handle, card in recorded.items() if handle not in room.cards}
        for _, event in history[self._told :]:
            self._tell(event)
        self._told = len(history)
        if not room.game:
            return
        if status := self._changed("status", (self.table.view(None).game or {}).get("status")):
            self._add(f"({status})") if self.state.running else None
        views = {seat.id: self.table.view(seat.id).game or {} for seat in room.present}
        prompts: dict[str, list[str]] = {}
        for seat, view in views.items():
            if (prompt := self._changed(seat, view.get("prompt"))) and self.state.running:
                prompts.setdefault(prompt, []).append(seat)
        for prompt, seats in prompts.items():
            if self._seat is None or self._seat in seats:
                self._add(
                    _ASKED.format(who=self._names([self._seat] if self._seat else seats), prompt=prompt)
                )

    def _tell(self, event: events.Event) -> None:
        match event:
            case events.Noted(what="phase", facts={"phase": phase}):
                declared = self.cartridge.book.flow.get(phase)
                self.lines += ["", f"== {self._spelled(declared.name) if declared else phase} =="]
            case events.Noted(what="eliminate", facts={"players": players}) if players:
                self._add(_OUT.format(who=self._names(players)))
            case events.Posted(kind=kind, text=text, seat=seat, audience=audience):
                speaker = f"{self._spelled(seat or _STOCK)}: " if seat or kind == "stock" else "* "
                self._add(speaker + self._spelled(text), audience.seats if audience else None)
            case events.Grouped(channel=channel) if channel.seats:
                text = _CHANNEL.format(name=channel.label or channel.name, who=self._names(channel.seats))
                self._add(text, channel.seats)
            case events.Armed(card=card):
                self._cards.setdefault(card.handle, card)
                self._armed(card)
            case events.Staged(handle=handle, state=state):
                self._shown(self._cards[handle], _STATES.get(state, state), state != "sealed")
            case events.Rewritten(handle=handle) if not self._cards[handle].collects:
                self._shown(self._cards[handle], "", True)

    def _armed(self, card: Card[Any, Any, Any]) -> None:
        instrument = self.table.registry.instruments[card.kind]
        audience = card.audience.seats if card.audience else None
        self._add(_CARD.format(handle=card.handle, title=card.title or instrument.name), audience)
        if shown := self._spelled(instrument.show(card), card.labels):
            self._add(f"  {shown}", audience)
        for seat in audience or self.table.room.seats:
            if own := instrument.show_to(card, seat):
                self._add(f"  {self._spelled(own, card.labels)}", [seat])

    def _shown(self, card: Card[Any, Any, Any], state: Text | str, whole: bool) -> None:
        shown = self.table.registry.instruments[card.kind].show(card) if whole else {}
        text = f"{card.handle} {self._spelled(state)} {self._spelled(shown, card.labels)}"
        self._add(" ".join(text.split()), card.audience.seats if card.audience else None)

    def _changed(self, key: object, value: Text | None) -> str | None:
        text = self._spelled(value) if value else None
        before, self._latest[key] = self._latest.get(key), text
        return text if text != before else None

    def _add(self, text: Text | str, only: Iterable[str] | None = None) -> None:
        seats = None if only is None else list(only)
        if seats is None or self._seat is None or self._seat in seats:
            mark = "" if seats is None else self._spelled(_PRIVATE.format(who=self._names(seats)))
            self.lines.append((mark + self._spelled(text)).strip("\n").replace("\n", "\n    "))

    def _names(self, seats: Iterable[str]) -> str:
        return ", ".join(map(self._spelled, seats))

    def _spelled(self, value: Any, labels: dict[str, Text] | None = None, inner: bool = False) -> str:
        room = self.table.room
        match value:
            case Text():
                return value[room.lang]
            case str() if value in room.seats:
                return room.seats[value].name
            case str():
                return labels[value][room.lang] if labels and value in labels else value
            case bool() | int() | float() | None:
                return str(value)
            case list() | tuple():
                return ", ".join(self._spelled(item, labels, True) for item in value)
            case dict():
                parts = (
                    f"{self._spelled(key, labels)}: {self._spelled(item, labels, True)}"
                    for key, item in value.items()
                    if key not in _UNREAD and item is not False and item not in (None, "", [], (), {})
                )
                return f"({'; '.join(parts)})" if inner else "; ".join(parts)
        return self._spelled(plain(value, room.lang), labels, inner)
