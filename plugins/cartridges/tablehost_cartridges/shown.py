"""What each seat sees of the game, and what it may do."""

from typing import Any

from tablehost import Choice, Field, Request, Text
from tablehost_cartridges import sheets, word_lists
from tablehost_cartridges.cartridge import FlowCartridge
from tablehost_cartridges.schema import Rulebook
from tablehost_cartridges.state import ABORTED, ENDED, HOUSE, LOBBY, PLAYING, State

_PHASES = {
    LOBBY: Text("Lobby", "准备中"),
    PLAYING: Text("Under way", "进行中"),
    ENDED: Text("Game over", "游戏结束"),
    ABORTED: Text("Stopped", "已中止"),
}
_SPOKEN = Request({"do": "spoken"}, Text("I've spoken", "我说完了"))


def _offer(do: str, en: str, zh: str, **fixed: Any) -> Request:
    return Request({"do": do, **fixed}, Text(en, zh), owed=False)


_START = _offer("start", "Start", "开始")
_JOIN = _offer("sit", "Join in", "加入本局", playing=True)
_SIT_OUT = _offer("sit", "Sit this one out", "这局不参加", playing=False)
_FILL = _offer("practice", "Add practice players", "添加陪练")
_ONE_MORE = _offer("practice", "Add a practice player", "再加一名陪练")
_CANCEL = _offer("abort", "Call it off", "取消本局")
_ABORT = _offer("abort", "Stop it now", "立即中止")
_PROPOSE = _offer("abort", "Ask to stop", "提议中止")
_AGREE = _offer("abort", "Agree to stop", "同意中止", agree=True)
_OBJECT = _offer("abort", "Keep going", "继续", agree=False)
_FINISH = _offer("abort", "End it", "结束本局")
_REMATCH = _offer("rematch", "Play again", "再来一局")
_AGAIN = _offer("rematch", "Start again", "再来一次")


def _contest(book: Rulebook) -> bool:
    return any(ending.winners or ending.scores for ending in book.endings.values())


def _phase_name(state: State, book: Rulebook) -> Text:
    if state.phase == ENDED and not _contest(book):
        return Text("Finished", "已结束")
    return book.flow[state.phase].name if state.phase in book.flow else _PHASES[state.phase]


def public(state: State, cartridge: FlowCartridge) -> dict[str, Any]:
    book, motion = cartridge.book, state.motion
    waiting = state.waiting if state.waiting and state.waiting.public else None
    shown = {
        "name": book.name,
        "rules": book.rules,
        "phase": state.phase,
        "phase_name": _phase_name(state, book),
        "status": _lobby_status(state, cartridge) if state.phase == LOBBY else state.status,
        "round": state.round,
        "players": list(state.players),
        "living": list(state.players if state.phase == LOBBY else state.living),
        "needed": cartridge.players,
        "dials": [{"field": field, "value": state.dials[field.name]} for field in cartridge.dials],
        "host": state.host,
        "stand_in": state.stand_in if book.asks else None,
        "keyholders": list(state.keyholders),
        "standing": sheets.standing(state, book),
        "flows": bool(book.flow),
        "contest": _contest(book),
        "hidden_sides": cartridge.hidden_sides,
        "parts": [
            {"seat": seat, "name": book.parts[part].name, "whispers": book.parts[part].whispers}
            for seat, part in state.parts.items()
        ],
        "scores": state.scores,
        "awaiting": list(waiting.awaiting) if waiting else [],
        "deadline": waiting.deadline if waiting else state.closes if book.flow else None,
        "winner": state.winner,
        "winners": list(state.winners),
        "verdict": state.verdict,
    }
    if motion:
        shown["abort_vote"] = {"deadline": motion.deadline, "ayes": motion.ayes, "noes": motion.noes}
    if state.finished:
        shown["reveal"] = [{"seat": each.seat, "facts": list(each.facts)} for each in state.reveal]
    return shown


def own(state: State, cartridge: FlowCartridge, seat: str) -> dict[str, Any]:
    book = cartridge.book
    shown: dict[str, Any] = {"playing": seat in state.players, "prompt": _prompt(state, seat)}
    if state.phase == LOBBY and book.content:
        shown["lists"] = word_lists.shown_to(state, cartridge, seat, may_arrange(state, seat))
    if seat in state.parts and not state.finished:
        part = book.parts[state.parts[seat]]
        brief = Text("{game}\n\n{part}").format(game=book.brief, part=part.brief)
        return shown | {"brief": brief, "part": part.name, "whispers": part.whispers, "prompt": None}
    return shown | {"brief": cartridge.book.brief} if seat == state.host else shown


def requests(state: State, cartridge: FlowCartridge, seat: str) -> list[Request]:
    found = sheets.requests(state, cartridge.book, seat)
    if state.finished:
        return [*found, _REMATCH if _contest(cartridge.book) else _AGAIN]
    if not cartridge.book.flow:
        return [_FINISH] if seat in (state.founder, state.loader, *state.people) else []
    waiting, motion = state.waiting, state.motion
    if state.phase == LOBBY:
        found += _in_lobby(state, cartridge, seat)
    elif waiting and waiting.speech and seat in waiting.awaiting:
        found.append(_SPOKEN)
    if motion and seat in state.people and seat not in motion.ayes + motion.noes:
        found += [_AGREE, _OBJECT]
    elif state.phase == LOBBY and may_start(state, seat):
        found.append(_CANCEL)
    elif seat == state.founder:
        found.append(_ABORT)
    elif seat in state.people and not motion:
        found.append(_PROPOSE)
    return found


def may_start(state: State, seat: str) -> bool:
    return seat in (state.founder, state.loader)


def may_arrange(state: State, seat: str) -> bool:
    """Who sets the dials and adds practice players."""
    return may_start(state, seat) or seat in state.people or seat == state.host


def _in_lobby(state: State, cartridge: FlowCartridge, seat: str) -> list[Request]:
    count, (least, most) = len(state.players), cartridge.players
    found = [_START] if may_start(state, seat) and count >= least else []
    if seat in state.players:
        found.append(_SIT_OUT)
    elif len(state.people) < most - cartridge.book.players.minds:
        found.append(_JOIN)
    if may_arrange(state, seat):
        if count < most:
            found.append(_FILL if count < least else _ONE_MORE)
        for name, dial in cartridge.book.dials.items():
            value = dial.field("value", state.dials[name])
            found.append(Request({"do": "dial", "name": name}, dial.label, (value,), owed=False))
        if seat not in {each.seat for each in state.candidates if each.persona}:
            found += _casting(state, cartridge)
    return found


def _casting(state: State, cartridge: FlowCartridge) -> list[Request]:
    def choose(do: str, label: Text, now: str | None, choices: list[Choice]) -> Request:
        field = Field("seat", "choice", label, required=True, default=now, choices=tuple(choices))
        return Request({"do": do}, label, (field,), owed=False)

    names = {each: Choice(each.seat, Text(each.name)) for each in state.candidates}
    hosts = [Choice(HOUSE, Text("The house", "房间自动主持")), *(names[c] for c in names if c.may_host)]
    found = [choose("host", Text("Host", "主持人"), state.host or HOUSE, hosts)]
    people = [names[c] for c in names if not c.persona and c.seat != state.host]
    if cartridge.book.asks and len(people) > 1:
        found.append(choose("stand_in", Text("Stand-in", "替补主持"), state.stand_in, people))
    for each in names:
        out = each.seat not in state.players
        if (
            each.persona
            and each.seat != state.host
            and (not out or len(state.players) < cartridge.players[1])
        ):
            label = (
                Text("Deal {name} in", "让{name}加入本局")
                if out
                else Text("Leave {name} out", "这局不带{name}")
            )
            move = {"do": "sit", "playing": out, "seat": each.seat}
            found.append(Request(move, label.format(name=each.name), owed=False))
    return found


def _lobby_status(state: State, cartridge: FlowCartridge) -> Text:
    if (short := cartridge.players[0] - len(state.players)) > 0:
        return Text("Waiting for {n} more to join.", "等待大家加入，还差 {n} 人。").format(n=short)
    return Text("Ready to start with {n}.", "已有 {n} 人加入，可以开始。").format(n=len(state.players))


def _prompt(state: State, seat: str) -> Text | None:
    waiting = state.waiting
    if state.finished:
        return None
    if state.phase == LOBBY:
        if seat in state.players:
            return Text("You are in.", "你已加入本局。")
        return Text("Join in if you want to take part.", "想参加就点击加入。")
    if waiting and seat in waiting.awaiting:
        if state.asking and state.asking.about:
            return Text("Everyone is waiting for your ruling.", "大家在等你裁定。")
        if state.asking:
            return Text("It is your turn to write. Fill in the sheet.", "轮到你来写了，请填好后提交。")
        if waiting.speech:
            return waiting.prompt or Text("It is your turn to speak.", "轮到你发言了。")
        return waiting.prompt or Text("A card on the table is waiting for you.", "桌上有一张卡片在等你。")
    if seat == state.host and seat not in state.players:
        return Text("You are the host.", "你是主持人。")
    if seat not in (*state.players, *state.sitting_out):
        return Text(
            "You came in late: watch this one and join the next.", "你来晚了一步：先旁观，下一局再加入。"
        )
    if seat not in state.players:
        return Text("You are watching this one.", "你正在旁观本局。")
    if seat in state.keyholders:
        return Text("You know the answer, so keep it to yourself.", "你已知道答案，请保密。")
    if seat not in state.living:
        return Text("You are out. Watch how it ends.", "你已出局，可以继续旁观。")
    return None
