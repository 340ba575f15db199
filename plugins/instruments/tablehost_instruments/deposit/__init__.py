"""The deposit: final entries, held unseen until their moment, with proof that they did not change."""

from collections.abc import Sequence
from typing import Annotated

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Change,
    Choice,
    Entry,
    Field,
    Instrument,
    Label,
    Prose,
    Refusal,
    Scene,
    Setup,
    Shown,
    Text,
    Why,
    fields_of,
    listed,
)
from tablehost_instruments.anonymity import check_crowd
from tablehost_instruments.deposit.contract import CONTRACT
from tablehost_instruments.deposit.holding import (
    Contents,
    DepositCard,
    Slip,
    Terms,
    contents,
    listing,
    slip_of,
    slips,
    traceable,
    unfinished,
)
from tablehost_instruments.deposit.knobs import DepositKnobs
from tablehost_instruments.options import options_named

_WAYS_TO_OPEN = {
    "each_own": Text(
        "Each author opens their own. Ask them to tap “Open mine”.", "它由作者各自打开。请他们点“打开我的”。"
    ),
    "timer": Text("It opens by itself when time is up.", "时间到时它会自动揭晓。"),
    "creator": Text("Nothing is in it yet. Wait for an entry.", "还没有人存入，请等有内容后再揭晓。"),
}


class Put(Action):
    """Deposit one entry: any text, or one of the options where the card has them."""

    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    label = Text("Deposit", "存入")
    text: Annotated[Prose, pydantic.Field(min_length=1), Label("Your entry", "你要存入的内容")]


class Done(Action):
    """Where several entries are allowed, say that you have no more."""

    label = Text("I'm done", "我写完了")
    owed = False


class Open(Action):
    """Under `each_own`, show your entries to everyone."""

    label = Text("Open mine", "打开我的")
    owed = False
    during = ("open", "sealed")


class Deposit(Instrument[DepositKnobs, Terms, Slip | None]):
    id = "deposit"
    name = Text("Deposit", "密存")
    summary = Text(
        "Answers go in unseen, and come out provably unchanged.", "答案先保密存入，揭晓时可证明未被改动。"
    )
    use = Text(
        "For answers that must not sway each other, or one that you commit to now and show later.",
        "用于互不影响地各自作答，或先定下答案、以后再公开。",
    )
    synonyms = ("sealed answer", "envelope", "commitment", "信封", "暗答")
    retired = ("gate", "seal", "封存笔记")
    neighbours = {
        "vote": Text(
            "A deposit gives back each entry as written; a vote adds them up.",
            "密存原样交还每一条内容；投票则把它们加总。",
        ),
        "pad": Text(
            "A deposit proves to others what you wrote; a pad only reminds you.",
            "密存向别人证明你写过什么；记事只是给自己备忘。",
        ),
    }
    sample = {"question": "Which animal would make the worst flatmate?"}
    sample_zh = {"question": "哪种动物最不适合当室友？"}
    stages = {"open": ("sealed", "revealed"), "sealed": ("revealed",), "revealed": ()}
    actions = {"deposit": Put, "done": Done, "open": Open}
    secret_knobs = ("text",)
    contract = CONTRACT

    def arm(self, knobs: DepositKnobs, scene: Scene) -> Setup:
        who = scene.who(knobs.who)
        if knobs.text and knobs.who and who != (scene.seat,):
            message = Text(
                "A filled envelope is yours alone. Choose nobody else, or leave your answer out.",
                "已装好的信封只属于你。请不要选别人，或去掉你的答案。",
            )
            raise Refusal("already_filled", message, "who")
        if knobs.anon:
            check_crowd(() if knobs.text else who)
        envelope = bool(knobs.text) or who == (scene.seat,)
        terms = Terms("creator" if envelope and knobs.reveal == "all_in" else knobs.reveal, envelope)
        if knobs.text:
            entry = Entry(scene.seat, slip_of(knobs.text, scene.chance))
            return Setup(data=terms, entries=(entry,), state="sealed", seconds=knobs.seconds, lasting=True)
        if not who:
            return Setup(data=terms, state="revealed")
        return Setup(who, terms, seconds=knobs.seconds, anonymous=knobs.anon, lasting=envelope)

    def touch(self, card: DepositCard, action: Put | Done | Open, scene: Scene) -> Change:
        if isinstance(action, Done):
            return Change(entries=(Entry(scene.seat, None),))
        if isinstance(action, Open):
            assert scene.seat
            terms = replace(card.data, opened=(*card.data.opened, scene.seat))
            last = card.state == "sealed" and _all_opened(card, terms)
            return Change(data=terms, state="revealed" if last else None)
        if not card.knobs.options and len(action.text) > card.knobs.longest:
            message = Text(
                "That is {length} characters. Shorten it to {most}.",
                "这条有 {length} 个字，请缩短到 {most} 字以内。",
            )
            raise Refusal(
                "too_long", message.format(length=len(action.text), most=card.knobs.longest), "text"
            )
        slip = slip_of(_option_meant(card, action.text) if card.knobs.options else action.text, scene.chance)
        return Change(entries=(Entry(scene.seat, slip),), proof=slip.hash if card.anonymous else None)

    def awaits(self, card: DepositCard) -> Sequence[str]:
        return unfinished(card)

    def offers(self, card: DepositCard, seat: str) -> Sequence[str]:
        most, terms = card.knobs.entries, card.data
        if most == 1 and terms.reveal != "each_own":
            return ()
        own = card.values_of(seat)
        if card.state == "open" and seat in card.who and len(own) < most and all(own):
            return ("done",) if most > 1 else ()
        return ("open",) if terms.reveal == "each_own" and any(own) and seat not in terms.opened else ()

    def close(self, card: DepositCard, why: Why, scene: Scene) -> Change:
        if traceable(card):
            return Change(state="sealed")
        if not (slips(card) or card.directed):
            # There is nothing to keep sealed. A game's card still waits for the step that opens it.
            return Change(state="revealed")
        match card.data.reveal:
            case "timer" if why != "time":
                return Change(state="sealed", keep_deadline=True)
            case "timer":
                return Change(state="revealed")
            case "all_in" if why == "all_in":
                return Change(state="revealed")
            case "each_own" if _all_opened(card, card.data):
                return Change(state="revealed")
        return Change(state="sealed")

    def may_reveal(self, card: DepositCard) -> bool:
        moment = card.data.reveal
        come = moment == "creator" or (moment == "all_in" and card.state == "sealed")
        empty = card.state == "open" and not card.entries
        return come and not (empty or card.finished or traceable(card))

    def why_hidden(self, card: DepositCard) -> Text | None:
        if traceable(card):
            return Text(
                "Too few people stayed to hide the author. Put it away, and ask again with more people.",
                "留下的人太少，藏不住作者。请收起它，多邀请几个人再问一次。",
            )
        return _WAYS_TO_OPEN.get(card.data.reveal)

    def form(self, card: DepositCard, action: str) -> tuple[Field, ...]:
        fields = fields_of(self.actions[action])
        if not (fields and card.knobs.options):
            return tuple(replace(field, most=card.knobs.longest) for field in fields)
        choices = tuple(Choice(option, card.label(option)) for option in card.knobs.options)
        return (replace(fields[0], kind="choice", choices=choices, least=None, most=None),)

    def result(self, card: DepositCard) -> Contents:
        return contents(card)

    def show(self, card: DepositCard) -> Shown:
        knobs, closed = card.knobs, card.state != "open"
        shown = {
            "question": knobs.question,
            "options": knobs.options or [],
            "reveal": card.data.reveal,
            "anon": knobs.anon,
            "envelope": card.data.envelope,
            "most": knobs.entries,
            "count": len(slips(card)),
            "entries": listing(card),
        }
        if closed and traceable(card):
            return shown | {"withheld": True}
        return shown | {"silent": contents(card).silent} if closed and not knobs.anon else shown

    def discloses(self, card: DepositCard, seat: str | None) -> Sequence[str]:
        # Hashes are salted by chance: in the public list, in one's own, and in an anonymous author's answer.
        own = ("mine",) if seat and any(card.values_of(seat)) else ()
        return (*own, "proof" if card.knobs.anon else "entries")

    def show_to(self, card: DepositCard, seat: str) -> Shown:
        if card.finished or seat in card.data.opened:
            return {}
        own = [{"text": slip.text, "hash": slip.hash} for slip in card.values_of(seat) if slip]
        return {"mine": own} if own else {}


def _all_opened(card: DepositCard, terms: Terms) -> bool:
    return {seat for seat, _ in slips(card)} <= set(terms.opened)


def _option_meant(card: DepositCard, typed: str) -> str:
    options = card.knobs.options or []
    matches = options_named(card, options, typed)
    if len(matches) == 1:
        return matches[0]
    message = Text(
        "That does not name one option. Choose from: {known}.", "这对不上某一个选项。可选：{known}。"
    )
    raise Refusal("unknown_option", message.format(known=listed(map(card.label, options))), "text")
