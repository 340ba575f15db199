"""The room's own entries for a cartridge's `content`, and drawing without repeats."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any
from zlib import crc32

from msgspec.structs import replace

from tablehost import Refusal, Text, events, listed
from tablehost_cartridges import bounds
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.moves import Words
from tablehost_cartridges.play import Play
from tablehost_cartridges.state import State, WordList
from tablehost_cartridges.word_file import essence, read_words

_PREVIEW = 5


def bring(play: Play, seat: str, move: Words) -> None:
    book, state, turn = play.book, play.state, play.turn
    widths = _widths(play.cartridge)
    name = move.content or next(iter(widths), "")
    if move.cartridge not in (None, book.id) or name not in widths:
        message = Text(
            "The lobby is for `{id}`, which takes these lists: {known}.",
            "当前准备的是 `{id}`，它可用的词表：{known}。",
        )
        known = listed(widths) or Text("none", "无")
        raise Refusal("unknown_content", message.format(id=book.id, known=known), "content")
    key = _key(play.cartridge, name)
    had = state.lists.get(key)
    if had and seat not in (had.by, state.founder):
        message = Text(
            "{name} brought this list. Only they or the founder can replace it.",
            "这份词表是 {name} 带来的，只有本人或房主可以更换。",
        )
        raise Refusal("not_yours", message.format(name=play.name(had.by)))
    if move.text is None:
        play.change(closes=turn.now + bounds.WORD_LIST_SECONDS, short=False)
        return
    lists = {other: kept for other, kept in state.lists.items() if other != key}
    entries: list[tuple[str, ...]] = []
    if move.text:
        entries, headings = read_words(move.text, widths[name], play.book.content[name].headings)
        left = len(_fresh(play, name, entries))
        lists[key] = WordList(seat, len(entries), left, tuple(entries[:_PREVIEW]), tuple(headings))
        message = Text(
            "{name} brought a word list of {n}. Nobody else can read it.",
            "{name} 带来了自己的词表，共 {n} 条，其他人看不到。",
        )
    elif had:
        message = Text("{name} went back to the game's own words.", "{name} 换回了游戏自带的词。")
    else:
        return
    turn.emit(events.Stocked(key, tuple(entries)))
    play.change(lists=lists, closes=max(state.closes or 0, turn.now + bounds.LOBBY_SECONDS))
    turn.post(message.format(name=play.name(seat), n=len(entries)))


def draw(play: Play, name: str) -> list[str]:
    """An entry of the room's list while that lasts, then one of the cartridge's."""
    drawn, chance = play.state.drawn, play.turn.chance
    key, own_key = _key(play.cartridge, name), _played_key(play, name)
    played = drawn.get(own_key, ())
    if own := play.state.lists.get(key):
        if fresh := _fresh(play, name, play.turn.room.stocks[key]):
            entry = chance.choice(fresh)
            lists = play.state.lists | {key: replace(own, left=len(fresh) - 1)}
            play.change(lists=lists, drawn=drawn | {own_key: (*played, _mark(entry))})
            return list(entry)
        message = Text(
            "The room's word list is used up, so this comes from the game's own.",
            "房间的词表已经用完，这次用游戏自带的词。",
        )
        play.turn.post(message)
    entries = play.book.content[name].entries(play.turn.room.lang)
    key = f"{play.book.id}/{name}"
    had = drawn.get(key, ())
    numbers = set(range(len(entries)))
    if numbers <= set(had):
        had = had[-1:] if len(entries) > 1 else ()
    free = sorted(numbers.difference(had))
    unplayed = [number for number in free if _mark(entries[number]) not in played] if played else free
    number = chance.choice(unplayed or free)
    play.change(drawn=drawn | {key: (*had, number)})
    return entries[number]


def shown_to(state: State, cartridge: FlowCartridge, seat: str, arranges: bool) -> list[dict[str, Any]]:
    """The lists that this lobby takes. Only whoever brought one sees any of it."""
    found = []
    for name, width in _widths(cartridge).items():
        own = state.lists.get(_key(cartridge, name))
        may = arranges and (own is None or seat in (own.by, state.founder))
        shown: dict[str, Any] = {"content": name, "parts": width, "may_change": may}
        if own:
            shown |= {"by": own.by, "count": own.count, "left": own.left}
        if own and own.by == seat:
            shown |= {"preview": own.preview, "headings": own.headings}
        found.append(shown)
    return found


def _widths(cartridge: FlowCartridge) -> dict[str, int]:
    return {name: len(c.entries("en")[0]) for name, c in cartridge.book.content.items() if not c.fixed}


def _key(cartridge: FlowCartridge, name: str) -> str:
    # A fork with the same id could publish what it draws, so a list belongs to one text of a cartridge.
    return f"{sha256(cartridge.source.encode()).hexdigest()}/{name}"


def _played_key(play: Play, name: str) -> str:
    return f"{play.book.id}/{name}:own"


def _fresh(play: Play, name: str, entries: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Entries are known by their words, so one that was played stays played in a corrected list."""
    built_in = play.book.content[name].entries(play.turn.room.lang)
    had = play.state.drawn.get(f"{play.book.id}/{name}", ())
    played = {_mark(built_in[number]) for number in had if number < len(built_in)}
    played.update(play.state.drawn.get(_played_key(play, name), ()))
    return [entry for entry in entries if _mark(entry) not in played]


def _mark(entry: tuple[str, ...] | list[str]) -> int:
    return crc32("\n".join(essence(entry)).encode())
