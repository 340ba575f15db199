"""The cards as a persona reads them: from the same view that people's cards are drawn from."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from tablehost import Registry, Text, View, folded, plain
from tablehost_personas.quoting import quoted

CardView = Mapping[str, Any]

ROW = 1_600
TABLE = 12_000

_HEAD = ("handle", "kind", "title", "state")
_FRAME = (*_HEAD, "creator", "audience", "directed", "awaited", "awaiting", "can", "unavailable")
# A deadline would change the prompt with no clock beside it, and proofs are for people to check.
_UNSAID = ("labels", "requests", "deadline", "hash", "salt", "private_fields")
_EMPTY = Text("No cards.", "桌上没有卡片。")
_MORE = Text("Also on the table:", "桌上还有：")
# How much of a text and of a list is kept, tried in turn until a row fits.
_CUTS = ((1_200, 40), (300, 24), (80, 12), (40, 5), (16, 2))


def table(view: View, *, secrets: bool, selected: str | None = None) -> str:
    """One row a card. Without `secrets` it holds only what anybody in the room could read."""
    cards = [card for card in view.cards if secrets or not card.get("audience")]
    # What is left out of a crowded table is what is over, and then what is oldest.
    wanted = sorted(cards, key=lambda c: (c["handle"] == selected, c["state"] == "open"))[::-1]
    rows: dict[str, str] = {}
    size = 0
    for card in wanted:
        public, own = _split(card)
        extra = {"only_you_see": own if secrets else None, "selected": card["handle"] == selected or None}
        rows[card["handle"]] = row = _row(public | extra, card, view)
        if (size := size + len(row)) > TABLE - ROW:
            break
    lines = [rows[card["handle"]] for card in cards if card["handle"] in rows]
    if rest := [card["handle"] for card in wanted if card["handle"] not in rows]:
        lines.append(f"{_MORE[view.lang]} {quoted(_cut(rest, *_CUTS[0]), view.lang)}")
    return "\n".join(lines) or _EMPTY[view.lang]


def outcome(card: CardView, view: View) -> str:
    """A finished card's result, less anything on it that is still this seat's alone."""
    shown = _split(card)[0]
    return _row({k: v for k, v in shown.items() if k in _HEAD or k not in _FRAME}, card, view)


def held(view: View, registry: Registry) -> list[str]:
    """What was deposited or dealt, and this seat must not say. Its own role or roll is its to claim."""
    found: list[str] = []
    for card in view.cards:
        instrument = registry.instruments.get(card["kind"])
        if instrument is None or instrument.panel == "seat":
            continue
        public, own = _split(card)
        free = [public, *(own.get(field) for field in instrument.claimable)]
        known = {folded(text) for text in (*_texts(free, {}), *view.names, *view.names.values())}
        labels = card.get("labels", {})
        known |= {folded(t) for t in _texts([v for v in labels if folded(v) in known], labels)}
        found += [text for text in _texts(own, labels) if folded(text) not in known]
    return list(dict.fromkeys(filter(None, found)))


def notes(view: View, registry: Registry) -> list[str]:
    """The texts on this seat's own panels."""
    kinds = {kind for kind, instrument in registry.instruments.items() if instrument.panel == "seat"}
    pads = (card for card in view.cards if card["kind"] in kinds)
    return [
        t for card in pads for k, v in card.items() if k not in (*_FRAME, *_UNSAID) for t in _texts(v, {})
    ]


def listed(view: View) -> Iterator[list[str]]:
    """Each list that a card shows to all who see it, such as a vote's options."""
    for card in view.cards:
        labels = plain(card.get("labels", {}), view.lang)
        for field, value in plain(_split(card)[0], view.lang).items():
            if field not in _FRAME and isinstance(value, list):
                yield [labels.get(text, text) for item in value for text in islice(_leaves(item), 1)]


def _split(card: CardView) -> tuple[dict[str, Any], dict[str, Any]]:
    """What everyone who sees the card sees, and what this seat alone does."""
    public: dict[str, Any] = {}
    own: dict[str, Any] = {}
    for field, value in card.items():
        if field not in _UNSAID:
            (own if field in card.get("private_fields", ()) else public)[field] = value
    return public, own


def _texts(value: object, labels: Mapping[str, Text]) -> Iterator[str]:
    """Every text in a value, in both languages where it has a label."""
    for item in _leaves(plain(value, "en")):
        yield from (labels[item].en, labels[item].zh) if item in labels else (item,)


def _leaves(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _leaves([item for key, item in value.items() if key not in _UNSAID])
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item)


def _row(fields: Mapping[str, Any], card: CardView, view: View) -> str:
    """The handle and the room's own words stay as they are. Seats and labelled values get their names."""
    names = view.names | plain(card.get("labels", {}), view.lang)
    values = {k: v for k, v in plain(fields, view.lang).items() if k not in _UNSAID and _says_something(v)}
    if "audience" in values:
        values["audience"] = values["audience"]["seats"]
    if "awaiting" in values:
        del values["awaited"]
    head = {k: values.pop(k) for k in (*_HEAD, "selected", "can") if k in values}
    body = {key: _named(value, names) for key, value in values.items()}
    for characters, items in _CUTS:
        row = quoted(head | {k: _cut(v, characters, items) for k, v in body.items()}, view.lang)
        if len(row) <= ROW:
            return row
    return quoted(head, view.lang)


def _says_something(value: object) -> bool:
    return value is not False and value not in (None, "", [], {})


def _named(value: Any, names: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {names.get(k, k): _named(v, names) for k, v in value.items() if k not in _UNSAID}
    if isinstance(value, list):
        return [_named(item, names) for item in value]
    return names.get(value, value) if isinstance(value, str) else value


def _cut(value: Any, characters: int, items: int) -> Any:
    if isinstance(value, str):
        return value if len(value) <= characters else f"{value[:characters]}…"
    if not isinstance(value, dict | list):
        return value
    more = [f"+{len(value) - items}"] if len(value) > items else []
    if isinstance(value, list):
        return [_cut(item, characters, items) for item in value[:items]] + more
    kept = {_cut(k, characters, items): _cut(v, characters, items) for k, v in list(value.items())[:items]}
    return kept | {"…": more[0]} if more else kept
