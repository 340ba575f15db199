"""Running the flow: take steps until one has to wait, and go on when its wait is over."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from tablehost import Audience, Refusal, Text, events, limits
from tablehost_cartridges import asking, bounds, ending, moments, table, word_lists
from tablehost_cartridges import steps as s
from tablehost_cartridges.expression import Expression, FlowError, items, too_deep, weight
from tablehost_cartridges.play import Play
from tablehost_cartridges.program import NextPass, Place
from tablehost_cartridges.state import Waiting


def begin(play: Play) -> None:
    players = play.state.players
    values = {
        name: dict.fromkeys(players, fact.start) if fact.per_player else fact.start
        for name, fact in play.book.facts.items()
    }
    play.turn.note("started", players=list(players), dials=play.state.dials)
    play.change(living=players, values=values, closes=None)
    _enter(play, next(iter(play.book.flow)))


def hear(play: Play, happened: Sequence[events.Event]) -> None:
    """Take in what the players did."""
    for event in happened:
        match event:
            case events.Posted(kind="say", seat=str(seat)) if seat in play.state.players:
                _stir(play)
                if event.audience is None:
                    _spoke(play, seat, event.text.en)
            case events.Held() if play.state.running and play.book.flow[play.state.phase].quiet:
                # No silence is counted here, and a change of state would store an anonymous entry's time.
                pass
            case events.Entered() | events.Held() if event.handle in play.state.cards:
                # A card that throws for its stragglers at the deadline shows no sign of life.
                waiting = play.state.waiting
                if not (waiting and waiting.deadline and waiting.deadline <= play.turn.now):
                    _stir(play)
            case events.Left(seat=seat) if seat in play.state.players:
                state = play.state
                play.turn.note("departed", player=seat)
                living = tuple(other for other in state.living if other != seat)
                play.change(living=living, departed=(*state.departed, seat), recheck=True)
                excuse(play, seat)


def spoken(play: Play, seat: str) -> None:
    waiting = play.state.waiting
    if not (waiting and waiting.speech and seat in waiting.awaiting):
        raise Refusal("not_asked", Text("It is not your turn to speak.", "现在不需要你发言。"))
    play.turn.note("tapped", player=seat)
    _stir(play)
    _spoke(play, seat, "")


def proceed(play: Play) -> None:
    """Go as far as the flow can without anyone's help. A flow that fails or runs away folds the game."""
    try:
        _run(play)
    except (FlowError, Refusal) as error:
        if not play.state.finished:
            ending.fold(play, ending.BROKEN, f"in phase `{play.state.phase}`: {error}")


def _run(play: Play) -> None:
    if len(play.state.departed) == len(play.state.players):
        ending.fold(play, "deserted")
        return
    table.read_results(play)
    _recheck(play)
    taken, emitted = 0, len(play.turn.events)
    while play.state.running and not _still_waiting(play) and play.state.running:
        taken += 1
        for limit, amount in (
            (limits.STEPS_AT_ONCE, taken),
            (limits.STEPS, play.state.steps_taken),
            (limits.EFFECTS_AT_ONCE, len(play.turn.events) - emitted),
        ):
            if amount > limit.most:
                raise FlowError(f"the flow ran away: {limit}")
        _take(play)
    _recheck(play)
    if play.state.running and taken:
        phase = play.book.flow[play.state.phase]
        play.change(status=play.text(phase.status) or phase.name)


def _recheck(play: Play) -> None:
    if play.state.running and play.state.recheck and ending.endings_decidable(play):
        ending.check_endings(play)


def _still_waiting(play: Play) -> bool:
    waiting, turn = play.state.waiting, play.turn
    if waiting is None:
        return False
    if asking.follow(play):
        return True
    waiting = play.state.waiting or waiting
    if waiting.card:
        card = turn.room.cards.get(waiting.card)
        if card and table.taking_input(card):
            if (awaiting := table.awaited(play, card)) != waiting.awaiting:
                play.change(waiting=replace(waiting, awaiting=awaiting))
            return True
    elif waiting.moment:
        if any(cue.id == waiting.moment for cue in play.state.cues):
            return True
    elif waiting.deadline and waiting.deadline > turn.now and (waiting.awaiting or not waiting.speech):
        return True
    play.change(waiting=None)
    if waiting.asks:
        moments.overtake(play)
        # Speaking may go on, one player after another, but a card that has closed is over.
        if waiting.card:
            moments.drop_overtaken(play)
    if waiting.speech:
        turn.note("spoken", silent=list(waiting.awaiting))
    if waiting.name:
        first = next(iter(waiting.said), None)
        said = {seat: line for seat, line in waiting.said.items() if line}
        heard = {
            "said": said,
            "silent": list(waiting.awaiting),
            "first": first,
            "line": said.get(first or ""),
        }
        play.keep(waiting.name, heard)
    if not (waiting.answered or waiting.moment):
        play.change(idle=play.state.idle + _idleness(play, waiting))
        if play.state.idle >= bounds.IDLE_SECONDS:
            ending.fold(play, "idle")
    return False


def _idleness(play: Play, waiting: Waiting) -> float:
    """Every unanswered wait counts for something, or a flow could talk to itself for hours."""
    if play.book.flow[play.state.phase].quiet:
        return 1
    passed = play.turn.now - waiting.since
    return passed if waiting.asks else min(passed, bounds.PAUSE_SECONDS)


def _take(play: Play) -> None:
    state = play.state
    places = play.cartridge.program[state.phase]
    if state.step >= len(places):
        phases = list(play.book.flow)
        _enter(play, phases[phases.index(state.phase) + 1])
        return
    place = places[state.step]
    step = place.step
    entered = _next_pass(play, step) if isinstance(step, NextPass) else step and play.holds(step.when)
    play.change(step=state.step + 1 if entered else place.past, steps_taken=state.steps_taken + 1)
    if entered:
        _do(play, place)


def _do(play: Play, place: Place) -> None:
    turn, state = play.turn, play.state
    match step := place.step:
        case s.Set():
            _set(play, step.set)
        case s.Use():
            table.use(play, step, place.settings)
        case s.Wait():
            _wait(play, step)
        case s.Moment():
            asking.take(play, step)
        case s.Disclose():
            turn.note("disclose", facts=[target.source for target in step.disclose])
            _set(play, step.disclose)
        case s.Draw():
            _draw(play, step)
        case s.Eliminate():
            out = [seat for seat in play.seats(step.eliminate) if seat in state.living]
            turn.note("eliminate", players=out)
            living = tuple(seat for seat in state.living if seat not in out)
            play.change(living=living, eliminated=(*state.eliminated, *out))
        case s.Tell(to=None):
            turn.post(play.written(step.tell))
        case s.Tell(to=Expression() as to):
            text = play.written(step.tell)
            # One line each, so that nobody learns who else was told.
            for seat in play.seats(to):
                play.spend(len(text.en) // 4)
                turn.post(text, to=Audience(seat, (seat,)))
        case s.Channel():
            turn.group(step.channel, play.seats(step.members), step.title)
            play.change(channels=tuple(dict.fromkeys((*state.channels, step.channel))))
        case s.Close():
            table.close(play, step.close)
        case s.Reveal():
            table.reveal(play, step)
        case s.Away():
            table.away(play, step.away)
        case s.Goto():
            _enter(play, step.goto)
        case s.End():
            ending.end(play, step.end)
        case s.Check():
            ending.check_endings(play)
        case s.ForEach():
            most = play.number(step.at_most) if step.at_most else None
            loops = (*state.loops, tuple(items(_storable(play, step.among))[:most]))
            if weight(list(map(list, loops)), limits.FACTS.most) > limits.FACTS.most:
                raise FlowError(f"`{step.among.source}` is too large to loop over")
            play.change(loops=loops)
        case s.Repeat():
            play.change(loops=(*state.loops, (play.number(step.repeat),)))


def _enter(play: Play, phase: str) -> None:
    moments.drop_overtaken(play)
    state = play.state
    if play.book.flow[phase].new_round:
        if state.silent_rounds >= bounds.SILENT_ROUNDS:
            ending.fold(play, "silent")
            return
        silent = state.silent_rounds + (not play.book.flow[phase].quiet)
        play.change(round=state.round + 1, silent_rounds=silent)
    play.turn.note("phase", phase=phase)
    play.change(phase=phase, step=0, loops=())


def _next_pass(play: Play, top: NextPass) -> bool:
    *outer, left = play.state.loops
    loop = top.loop
    more = bool(left if isinstance(loop, s.ForEach) else left[0])
    if not more or (loop.until and play.holds(loop.until)):
        play.change(loops=tuple(outer))
        return False
    if isinstance(loop, s.ForEach):
        play.keep(loop.for_each, left[0])
    play.change(loops=(*outer, left[1:] if isinstance(loop, s.ForEach) else (left[0] - 1,)))
    return True


def _storable(play: Play, expression: Expression) -> object:
    value = play.value(expression)
    if too_deep(value, _held):
        raise FlowError(f"`{expression.source}` is nested too deep")
    try:
        # Through JSON and back, as a restart would take it.
        return (
            value if isinstance(value, str | int | None) else msgspec.json.decode(msgspec.json.encode(value))
        )
    except (TypeError, OverflowError, msgspec.MsgspecError):
        raise FlowError(f"`{expression.source}` gives something that a fact cannot hold") from None


def _held(value: object) -> Iterable[object]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _set(play: Play, changes: Mapping[s.Assigned, Expression]) -> None:
    for target, expression in changes.items():
        name, seat = target.fact, target.players
        value = _storable(play, expression)
        if seat:
            value = play.state.values[name] | dict.fromkeys(play.seats(seat, present=False), value)
        elif play.book.facts[name].per_player:
            each = value if isinstance(value, dict) else dict.fromkeys(play.state.players, value)
            value = {player: each.get(player) for player in play.state.players}
        play.keep(name, value)


def _draw(play: Play, step: s.Draw) -> None:
    entry = word_lists.draw(play, step.draw)
    play.keep(step.name, entry if len(entry) > 1 else entry[0])


def _wait(play: Play, step: s.Wait) -> None:
    now, prompt = play.turn.now, play.text(step.prompt)
    if step.wait == "card":
        table.await_card(play, table.named(play, step.card), prompt)
        return
    assert step.seconds
    speakers = tuple(play.seats(step.by)) if step.by else ()
    if speakers:
        table.sweep(play)
    waiting = Waiting(
        now,
        now + play.number(step.seconds),
        speech=step.wait == "spoken",
        asks=bool(speakers),
        awaiting=speakers,
        prompt=prompt,
        name=step.name,
    )
    play.change(waiting=waiting)


def _stir(play: Play) -> None:
    waiting = play.state.waiting
    if waiting and (not waiting.answered or play.state.silent_rounds):
        play.change(waiting=replace(waiting, answered=True), idle=0, silent_rounds=0)


def _spoke(play: Play, seat: str, line: str) -> None:
    """`line` is empty for a tap."""
    state = play.state
    waiting = state.waiting
    if waiting and waiting.speech and seat in waiting.awaiting:
        step = play.cartridge.program[state.phase][state.step - 1].step
        awaiting = () if isinstance(step, s.Wait) and step.first else waiting.awaiting
        said = waiting.said | {seat: line[: limits.ITEM.most]}
        play.change(waiting=replace(waiting, awaiting=awaiting, said=said))
        excuse(play, seat)


def excuse(play: Play, seat: str) -> None:
    waiting = play.state.waiting
    if waiting and waiting.speech:
        awaiting = tuple(other for other in waiting.awaiting if other != seat)
        play.change(waiting=replace(waiting, awaiting=awaiting))
