"""What holds in any game. Each law reads a game's record, and yields the ways in which it was broken."""

from collections.abc import Callable, Iterator

from tablehost import events
from tablehost_cartridges import steps as s
from tablehost_cartridges.audit_order import dealt_first, phases_in_order, waits_met
from tablehost_cartridges.audit_record import VOTE, AnyCard, Record, arms
from tablehost_cartridges.audit_tallies import true_tallies
from tablehost_cartridges.state import ABORTED


def one_ending(game: Record) -> Iterator[str]:
    """The game ends exactly once, with a winner unless it was aborted, and its outcome never changes."""
    overs = [event.over for _, event, _, _ in game.happenings if isinstance(event, events.Advanced)]
    if (count := len(game.notes("ending"))) != 1 or overs != [False] * (len(overs) - 1) + [True]:
        yield f"the game has {count} endings, and was declared over {sum(overs)} times"
    first = next((n for n, state in enumerate(game.states) if state.finished), len(game.states))
    outcomes = {(state.phase, state.winner, state.winners) for state in game.states[first:]}
    if len(outcomes) > 1:
        yield "the outcome changed after the ending"
    for phase, winner, winners in outcomes:
        if not game.book.flow:
            # It declares no endings: it is finished by a tap, and nobody wins.
            if winners:
                yield "a game with no flow has winners"
        elif (winner or winners) if phase == ABORTED else winner not in game.book.endings:
            yield f"the game is {phase}, and its winner is {winner}"


def secrets_kept(game: Record) -> Iterator[str]:
    """A card is revealed only as the text declares or at the ending, and the ending leaves none hidden."""
    hidden: dict[str, AnyCard] = {}
    for _, event, phase, ended in game.happenings:
        match event:
            case events.Advanced(state=state) if state.reveal and not (ended and state.finished):
                yield "the final reveal was shown before the ending"
            case events.Armed(card=card) if card.directed and not card.finished:
                if card.kind in game.cartridge.concealing:
                    hidden[card.handle] = card
            case events.Staged(handle=handle, state="revealed") if handle in hidden:
                if not (_opens_itself(hidden.pop(handle)) or ended or _reveal_declared(game, phase, handle)):
                    yield f"{handle} was revealed in `{phase}`, where no step reveals it"
            case events.Staged(handle=handle, state="closed"):
                # It could have hidden something, as a roll can, but was played in the open.
                hidden.pop(handle, None)
    for handle in hidden:
        yield f"the ending left {handle} hidden"


def _opens_itself(card: AnyCard) -> bool:
    """Whether the step that armed it also said when it opens."""
    return card.collects and not card.lasting and getattr(card.knobs, "reveal", None) != "creator"


def _reveal_declared(game: Record, phase: str, handle: str) -> bool:
    name = game.card_names.get(handle)
    return any(isinstance(step, s.Reveal) and step.reveal == name for step in game.steps(phase))


def votes_undisturbed(game: Record) -> Iterator[str]:
    """Nothing is revealed or disclosed while a public ballot is open."""
    ballots: set[str] = set()
    for _, event, _, ended in game.happenings:
        if ended:
            return
        match event:
            case events.Armed(card=card) if card.directed and card.kind == VOTE:
                if not (card.audience or card.finished):
                    ballots.add(card.handle)
            case events.Staged(handle=handle) | events.PutAway(handle=handle) if handle in ballots:
                ballots.remove(handle)
            case events.Staged(handle=handle, state="revealed") if ballots and handle in game.cards:
                yield f"{handle} was revealed during {min(ballots)}"
            case events.Noted(what="disclose") if ballots:
                yield f"a secret was disclosed during {min(ballots)}"


def out_stay_out(game: Record) -> Iterator[str]:
    """A player who is out takes no part, except once in each step marked `last_action`."""
    out: set[str] = set()
    granted: dict[str, set[str]] = {}
    used: set[tuple[int, str]] = set()
    place = None

    def unlawful(asked: set[str], what: str, steps: list[object]) -> Iterator[str]:
        for seat in sorted(asked):
            free = ((id(step), seat) for step in steps if getattr(step, "last_action", False))
            if grant := next((grant for grant in free if grant not in used), None):
                used.add(grant)
            else:
                yield (
                    f"{game.names[seat]} is out, and was asked for {what}; "
                    "a step with `last_action: true` may do that once"
                )

    for _, event, phase, _ in game.happenings:
        match event:
            case events.Advanced(state=state) if state.steps_taken != place:
                place = state.steps_taken
                out.update(state.eliminated)
                if state.waiting and state.waiting.speech:
                    speakers = out.intersection(state.waiting.awaiting)
                    yield from unlawful(speakers, f"a line in `{phase}`", [game.resting_on(state)])
            case events.Noted(what="eliminate", facts=facts):
                out.update(facts["players"])
            case events.Armed(card=card) if card.directed and (asked := out.intersection(card.who)):
                granted[card.handle], name = asked, game.card_names.get(card.handle)
                steps = [x for x in game.steps(phase) if isinstance(x, s.Use) and x.name == name]
                yield from unlawful(asked, card.handle, [step for step in steps if arms(step, card.kind)])
            case events.Entered(handle=handle, entries=entries) if out and handle in game.cards:
                for seat in out.intersection(entry.seat for entry in entries) - granted.get(handle, set()):
                    yield f"{game.names[seat]} answered {handle} after going out"


LAWS: dict[str, Callable[[Record], Iterator[str]]] = {
    law.__name__: law
    for law in (
        one_ending,
        secrets_kept,
        true_tallies,
        votes_undisturbed,
        waits_met,
        dealt_first,
        out_stay_out,
        phases_in_order,
    )
}
