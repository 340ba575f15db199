"""A deposit's settings, and the combinations that could not keep their promise."""

from typing import Annotated, Literal, Self

import pydantic

from tablehost import Items, Knobs, Label, Prose, Refusal, Seats, Seconds, Text, folded, limits

Moment = Literal["all_in", "creator", "each_own", "timer"]


_MOMENTS = {
    "all_in": Text("When all are in", "所有人存入后"),
    "creator": Text("When I say", "由我揭晓"),
    "each_own": Text("Each opens their own", "各自打开"),
    "timer": Text("When time is up", "时间到时"),
}


class DepositKnobs(Knobs):
    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    question: Annotated[Prose, Label("Question", "问题")] = ""
    reveal: Annotated[Moment, Label("When it opens", "何时揭晓", choices=_MOMENTS)] = "all_in"
    seconds: Annotated[Seconds | None, Label("Time limit, in seconds", "限时（秒）")] = None
    anon: Annotated[
        bool,
        Label("Anonymous", "匿名", hint=Text("Shuffled, and kept without names.", "打乱顺序，不留名字。")),
    ] = False
    who: Annotated[
        Seats | None,
        Label(
            "Who answers",
            "谁来存入",
            hint=Text(
                "Everyone, unless you choose. Only yourself makes an envelope to open later.",
                "不选则所有人都参加。只选自己，就是一个留待以后打开的信封。",
            ),
        ),
    ] = None
    entries: Annotated[
        int,
        pydantic.Field(ge=1, le=limits.DEPOSITS.most),
        Label("Most entries each", "每人最多存几条", rare=True),
    ] = 1
    longest: Annotated[
        int,
        pydantic.Field(ge=20, le=limits.LINE.most),
        Label("Most characters in a written entry", "每条最多几个字", rare=True),
    ] = limits.LINE.most
    options: Annotated[
        Items | None,
        Label(
            "Options",
            "选项",
            hint=Text("One a line. Without any, people write freely.", "每行一项。不填则自由作答。"),
            rare=True,
        ),
    ] = None
    text: Annotated[
        Prose,
        Label(
            "Deposit my own answer now",
            "现在就存入我的答案",
            hint=Text("This makes an envelope, and asks nobody else.", "这会生成一个信封，不再请别人作答。"),
            rare=True,
        ),
    ] = ""

    @pydantic.model_validator(mode="after")
    def _can_be_kept(self) -> Self:
        if len(set(map(folded, self.options or ()))) < len(self.options or ()):
            message = Text("An option is listed twice. Remove one.", "有选项重复了，请删掉一个。")
            raise Refusal("duplicate_option", message, "options")
        if self.reveal == "timer" and not self.seconds:
            message = Text(
                "To open when time is up, it needs a time limit.", "想在时间到时揭晓，请填写限时。"
            )
            raise Refusal("seconds_needed", message, "seconds")
        if self.anon and self.reveal == "each_own":
            message = Text(
                "Opening your own entry shows that it is yours. Choose another moment, or use names.",
                "自己打开就会暴露作者。请换一种揭晓方式，或取消匿名。",
            )
            raise Refusal("not_anonymous", message, "reveal")
        if self.text and (self.options or self.entries > 1 or (self.seconds and self.reveal != "timer")):
            message = Text(
                "A filled envelope takes no more answers. Leave out the options, entries and time limit.",
                "已装好的信封不再接收答案。请去掉选项、条数和限时。",
            )
            raise Refusal("already_filled", message, "text")
        return self
