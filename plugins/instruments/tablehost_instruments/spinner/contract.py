"""What a spinner promises, and how each promise is checked."""

from tablehost import Clause, Text
from tablehost.testing import Trial
from tablehost_instruments.throw_contract import CLAUSES, throws_shown
from tablehost_instruments.throws import by_seat


def list_stays_whole(trial: Trial) -> bool:
    return all(view["options"] == trial.knobs.options for _, _, view in trial.sights())


def lands_on_the_list(trial: Trial) -> bool:
    options = dict(enumerate(trial.knobs.options))
    landed = {seat: options.get(throw[0]) for seat, throw in by_seat(trial.card).items()}
    return None not in landed.values() and all(
        spin["option"] == landed[seat] for seat, spin in throws_shown(trial)
    )


CONTRACT = (
    Clause(
        "lands_on_the_list",
        Text(
            "The room spins, and the option shown is the one on the list that it landed on.",
            "转盘由房间来转，显示的就是实际转到的那个选项。",
        ),
        lands_on_the_list,
    ),
    Clause(
        "list_stays_whole",
        Text(
            "Everyone sees the whole list. It never shrinks, so an option can come up again.",
            "所有人都能看到全部选项；选项不会减少，所以结果可能重复。",
        ),
        list_stays_whole,
    ),
    *CLAUSES,
)
