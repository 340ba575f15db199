"""The deal: a shuffled deck, handed out face down."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

import pydantic

from tablehost import (
    Card,
    Change,
    Deck,
    Entry,
    Instrument,
    Knobs,
    Label,
    Refusal,
    Scene,
    Seats,
    Setup,
    Shown,
    Text,
    Value,
    Why,
    limits,
)
from tablehost_instruments.deal.contract import CONTRACT

Faces = tuple[str, ...]


class DealKnobs(Knobs):
    deck: Annotated[
        Deck,
        pydantic.Field(min_length=1),
        Label(
            "Cards in the deck",
            "牌堆",
            hint=Text("One a line. “Villager x3” makes three.", "每行一种，写“村民×3”就是三张。"),
        ),
    ]
    who: Annotated[
        Seats | None,
        Label("Deal to", "发给谁", hint=Text("Everyone, unless you choose.", "不选则发给所有人。")),
    ] = None
    per: Annotated[int, pydantic.Field(ge=1, le=limits.ITEMS.most), Label("Cards each", "每人几张")] = 1
    visibility: Annotated[
        Literal["open", "own", "blind", "others"],
        Label(
            "Who sees a hand",
            "谁能看牌",
            choices={
                "open": Text("Everyone, at once", "明：所有人立即可见"),
                "own": Text("Its holder alone", "暗：只有本人可见"),
                "blind": Text("Nobody, until the reveal", "盲：揭晓前谁都看不到"),
                "others": Text("Every player but its holder", "除本人外的持牌者可见"),
            },
        ),
    ] = "own"
    dealer_sees: Annotated[
        bool,
        Label(
            "The dealer sees every hand",
            "发牌人可看所有手牌",
            hint=Text("The card says so to everyone.", "卡片上会向所有人注明。"),
            rare=True,
        ),
    ] = False
    show_deck: Annotated[
        bool,
        Label(
            "Show what the deck holds",
            "公开牌堆构成",
            hint=Text(
                "The faces and their numbers, but not who has them.", "只列出牌面和张数，不显示在谁手里。"
            ),
            rare=True,
        ),
    ] = False


class Dealt(Value, frozen=True):
    hands: dict[str, tuple[str, ...]]
    faces: dict[str, str]
    """The first card of each hand."""
    rest: tuple[str, ...]


DealCard = Card[DealKnobs, Faces, Faces]


class Deal(Instrument[DealKnobs, Faces, Faces]):
    """Each entry is a hand, and the card's data is what was left in the deck."""

    id = "deal"
    name = Text("Deal", "发牌")
    summary = Text("Shuffle a deck and give each person a hidden hand.", "洗牌后给每人发一手暗牌。")
    use = Text(
        "For secret roles, words or teams: anything that must be shared out with no copy given twice.",
        "用于分配秘密身份、词语或队伍：凡是要随机分完、不能重复发的都可以。",
    )
    synonyms = ("deck", "role cards", "身份牌", "抽签")
    retired = ("deck",)
    neighbours = {
        "spinner": Text(
            "A deal uses each card up; a spinner keeps its whole list, so it can repeat.",
            "发牌是发一张少一张；转盘的选项始终都在，所以会重复。",
        )
    }
    sample = {"deck": ["Wolf", "Seer", "Villager", "Villager", "Villager"]}
    sample_zh = {"deck": ["狼人", "预言家", "村民", "村民", "村民"]}
    stages = {"open": ("sealed", "revealed"), "sealed": ("revealed",), "revealed": ()}
    secret_knobs = ("deck",)
    open_when = {"visibility": "open"}
    knobs_shown_when = {"show_deck": True}
    claimable = ("hand",)
    contract = CONTRACT

    def arm(self, knobs: DealKnobs, scene: Scene) -> Setup:
        seats, per = scene.who(knobs.who), knobs.per
        if not seats:
            message = Text("There is nobody to deal to. Choose some seats.", "没有可以发牌的人，请选择座位。")
            raise Refusal("nobody", message, "who")
        need = len(seats) * per
        if need > len(knobs.deck):
            message = Text(
                "Dealing {per} each to {seats} takes {need} cards, and the deck has {size}. "
                "Add cards, or deal fewer.",
                "{seats} 人每人 {per} 张，共需 {need} 张，但牌堆只有 {size} 张。请加牌，或少发一些。",
            )
            numbers = message.format(per=per, seats=len(seats), need=need, size=len(knobs.deck))
            raise Refusal("deck_too_small", numbers, "deck")
        deck = tuple(scene.chance.sample(knobs.deck, len(knobs.deck)))
        hands = tuple(Entry(seat, deck[n * per : (n + 1) * per]) for n, seat in enumerate(seats))
        return Setup(
            data=deck[need:], entries=hands, state="revealed" if knobs.visibility == "open" else "open"
        )

    def close(self, card: DealCard, why: Why, scene: Scene) -> Change:
        return Change(state="sealed")

    def result(self, card: DealCard) -> Dealt:
        hands = _hands(card)
        return Dealt(hands, {seat: hand[0] for seat, hand in hands.items()}, card.data)

    def show(self, card: DealCard) -> Shown:
        knobs = card.knobs
        shown: dict[str, object] = {
            "holders": list(_hands(card)),
            "per": knobs.per,
            "visibility": knobs.visibility,
            "dealer_sees": knobs.dealer_sees,
        }
        if knobs.show_deck:
            shown["deck"] = _counted(knobs.deck)
        if card.state == "revealed":
            shown["hands"] = _hands(card)
            if knobs.show_deck:
                shown["rest"] = _counted(card.data)
        return shown

    def discloses(self, card: DealCard, seat: str | None) -> tuple[str, ...]:
        knobs, holds = card.knobs, seat in _hands(card)
        dealer = knobs.dealer_sees and seat == card.creator
        return (
            *(["hand"] if holds and knobs.visibility == "own" else []),
            *(["hands"] if dealer or (holds and knobs.visibility == "others") else []),
        )

    def show_to(self, card: DealCard, seat: str) -> Shown:
        if card.state == "revealed":
            return {}
        hands, visibility = _hands(card), card.knobs.visibility
        shown: dict[str, object] = {}
        if seat in hands and visibility == "own":
            shown["hand"] = hands[seat]
        if card.knobs.dealer_sees and seat == card.creator:
            shown["hands"] = hands
        elif seat in hands and visibility == "others":
            shown["hands"] = {holder: hand for holder, hand in hands.items() if holder != seat}
        return shown


def _hands(card: DealCard) -> dict[str, Faces]:
    return {entry.seat: entry.value for entry in card.entries if entry.seat}


def _counted(faces: Iterable[str]) -> dict[str, int]:
    """Sorted, because the order in which a deck was written can say which card is the odd one out."""
    return dict(Counter(sorted(faces)))
