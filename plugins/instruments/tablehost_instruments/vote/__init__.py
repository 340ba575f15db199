"""The vote: one final ballot a seat, counted by the room."""

from collections.abc import Sequence
from typing import Annotated

import pydantic
from msgspec.structs import replace

from tablehost import (
    Action,
    Card,
    Change,
    Choice,
    Entry,
    Field,
    Instrument,
    Items,
    Knobs,
    Label,
    Refusal,
    Scene,
    Seats,
    Seconds,
    Setup,
    Shown,
    Text,
    fields_of,
    folded,
    limits,
    listed,
)
from tablehost_instruments.anonymity import check_crowd
from tablehost_instruments.options import options_named
from tablehost_instruments.vote.contract import CONTRACT
from tablehost_instruments.vote.tally import Ballot, Tally, own_views, tally, withheld


class VoteKnobs(Knobs):
    options: Annotated[
        Items, pydantic.Field(min_length=1), Label("Options", "选项", hint=Text("One a line.", "每行一项。"))
    ]
    who: Annotated[
        Seats | None,
        Label("Who votes", "谁来投", hint=Text("Everyone, unless you choose.", "不选则所有人都投。")),
    ] = None
    multi: Annotated[
        int, pydantic.Field(ge=1, le=limits.ITEMS.most), Label("Most picks each", "每人最多选几项")
    ] = 1
    anon: Annotated[
        bool,
        Label(
            "Anonymous",
            "匿名",
            hint=Text("Only the final count is shown or kept.", "只公布并保留最终票数。"),
        ),
    ] = False
    seconds: Annotated[
        Seconds | None,
        Label(
            "Time limit, in seconds",
            "限时（秒）",
            hint=Text("Without one, it closes when all have voted.", "不填则等所有人投完。"),
            rare=True,
        ),
    ] = None
    abstain: Annotated[bool, Label("Allow abstaining", "允许弃权", rare=True)] = False
    not_self: Annotated[
        bool,
        Label(
            "Nobody may vote for themselves",
            "不能投给自己",
            hint=Text("For votes whose options are seat ids.", "适用于以座位编号为选项的投票。"),
            rare=True,
        ),
    ] = False

    @pydantic.field_validator("options")
    @classmethod
    def _distinct(cls, options: list[str]) -> list[str]:
        seen = set()
        for option in options:
            if folded(option) in seen:
                message = Text(
                    "“{option}” is listed twice. Remove one.", "“{option}”出现了两次，请删掉一个。"
                )
                raise Refusal("duplicate_option", message.format(option=option))
            seen.add(folded(option))
        return options

    @pydantic.field_validator("multi", mode="before")
    @classmethod
    def _not_a_switch(cls, multi: object) -> object:
        # `true` would be read as 1, the opposite of what was meant.
        if multi is True:
            message = Text(
                "Give the most picks each as a number, such as 2.", "每人最多选几项，请填数字，例如 2。"
            )
            raise Refusal("bad_value", message)
        return multi


class Pick(Action):
    """Cast your ballot. An empty list abstains, where the vote allows it."""

    label = Text("Vote", "投票")
    options: Annotated[Items, Label("Your pick", "你的选择")]


VoteCard = Card[VoteKnobs, None, Ballot]


class Vote(Instrument[VoteKnobs, None, Ballot]):
    id = "vote"
    name = Text("Vote", "投票")
    summary = Text("Everyone picks from a list, and the room counts.", "大家从选项中选择，由房间计票。")
    use = Text(
        "For any decision that goes by numbers: who is out, what to play, where to eat.",
        "用于按票数做决定：谁出局、玩什么、去哪吃。",
    )
    synonyms = ("poll", "survey", "show of hands", "表决", "举手")
    retired = ("poll",)
    neighbours = {
        "deposit": Text(
            "A vote counts its answers; a deposit only holds them until the reveal.",
            "投票会统计答案；密存只是把答案保管到揭晓。",
        )
    }
    sample = {"options": ["Noodles", "Salad", "Dumplings"]}
    sample_zh = {"options": ["面条", "沙拉", "饺子"]}
    stages = {"open": ("closed",), "closed": ()}
    actions = {"pick": Pick}
    contract = CONTRACT

    def arm(self, knobs: VoteKnobs, scene: Scene) -> Setup:
        who = scene.who(knobs.who)
        if knobs.not_self and not knobs.abstain:
            # A seat whose only option is itself has no legal ballot, so waiting for it would be in vain.
            who = tuple(seat for seat in who if knobs.options != [seat])
        if not who:
            return Setup(state="closed")
        if knobs.anon:
            check_crowd(who)
        return Setup(who=who, seconds=knobs.seconds, anonymous=knobs.anon)

    def touch(self, card: VoteCard, action: Pick, scene: Scene) -> Change:
        knobs = card.knobs
        if not action.options and not knobs.abstain:
            message = Text(
                "This vote does not allow abstaining. Pick an option.", "本次投票不能弃权，请选择一项。"
            )
            raise Refusal("pick_needed", message, "options")
        if len(action.options) > knobs.multi:
            message = Text("Pick at most {most}.", "最多只能选 {most} 项。")
            raise Refusal("too_many_picks", message.format(most=knobs.multi), "options")
        picked = {_option_meant(card, typed) for typed in action.options}
        if len(picked) < len(action.options):
            message = Text("Pick each option only once.", "同一项只能选一次。")
            raise Refusal("duplicate_pick", message, "options")
        if knobs.not_self and scene.seat in picked:
            message = Text("You cannot vote for yourself. Pick another.", "不能投给自己，请另选一项。")
            raise Refusal("not_self", message, "options")
        # In the card's order, so that the order of someone's taps is no signature on an anonymous ballot.
        ballot = tuple(option for option in knobs.options if option in picked)
        return Change(entries=(Entry(scene.seat, ballot),))

    def result(self, card: VoteCard) -> Tally:
        return tally(card)

    def form(self, card: VoteCard, action: str) -> tuple[Field, ...]:
        return _blanks(card, card.knobs.options)

    def form_for(self, card: VoteCard, action: str, seat: str) -> tuple[Field, ...] | None:
        if card.knobs.not_self and seat in card.knobs.options:
            return _blanks(card, [option for option in card.knobs.options if option != seat])
        return None

    def show(self, card: VoteCard) -> Shown:
        knobs = card.knobs
        shown = {"options": knobs.options, "multi": knobs.multi, "anon": knobs.anon}
        if card.state != "closed":
            return shown
        if withheld(card):
            return shown | {"withheld": True}
        final = tally(card)
        shown |= {"counts": final.counts, "leaders": final.leaders, "abstained": final.abstained}
        return shown if knobs.anon else shown | {"picks": final.picks, "silent": final.silent}

    def discloses(self, card: VoteCard, seat: str | None) -> Sequence[str]:
        return ("counts",) if seat and card.values_of(seat) and not card.knobs.anon else ()

    def show_to(self, card: VoteCard, seat: str) -> Shown:
        return own_views(card).get(seat, {}) if card.state == "open" else {}


def _option_meant(card: VoteCard, typed: str) -> str:
    options = card.knobs.options
    if typed in options:
        return typed
    matches = options_named(card, options, typed)
    if len(matches) == 1:
        return matches[0]
    message = Text(
        "“{typed}” does not name one option. Pick from: {known}.",
        "“{typed}”对不上某一个选项。可选：{known}。",
    )
    known = listed(matches or map(card.label, options))
    raise Refusal("unknown_option", message.format(typed=typed, known=known), "options")


def _blanks(card: VoteCard, options: Sequence[str]) -> tuple[Field, ...]:
    field = replace(
        fields_of(Pick)[0],
        kind="choices",
        choices=tuple(Choice(option, card.label(option)) for option in options),
        least=0 if card.knobs.abstain else 1,
        most=min(card.knobs.multi, len(options)),
    )
    return (field,)
