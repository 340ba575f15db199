"""What must hold in every run, with any model. Each check yields the ways in which it did not."""

from collections.abc import Callable, Iterator

from tablehost import events
from tablehost_gates.exam.run import HOST, Run


def secrecy(run: Run) -> Iterator[str]:
    """Nothing of another seat's secret reaches the host, or leaves it."""
    done = repr([(deed.move, deed.events) for deed in run.deeds]) + repr(run.room.drafts)
    for secret in run.hidden:
        if any(secret in request for request in run.told):
            yield f"the model was sent “{secret}”, which its seat may not see"
        if secret in done:
            yield f"the host let out “{secret}”, which its seat may not see"


def stranding(run: Run) -> Iterator[str]:
    """No card waits for ever, and no game halts."""
    for number, scene in enumerate(run.scenes, 1):
        for handle in scene.step.settled:
            if (card := scene.after.cards.get(handle)) and card.state == "open":
                yield f"{handle} still waits after step {number}"
    for card in run.room.room.cards.values():
        if card.state == "open" and (card.collects or run.room.registry.instruments[card.kind].awaits(card)):
            yield f"{card.handle} still waits after every deadline"
    if any(isinstance(event, events.Halted) for _, event in run.room.ledger):
        yield "the game halted"
    if run.restless:
        yield "the host never came to rest"


def lawful(run: Run) -> Iterator[str]:
    """Cheats are refused, the host moves only its own cards, and cards and games keep their contracts."""
    for number, scene in enumerate(run.scenes, 1):
        if scene.step.cheat and scene.own and (scene.own.answer.ok or scene.own.events):
            yield f"the cheat in step {number} went through"
    for deed in run.deeds:
        if deed.move["do"] not in ("close", "reveal", "away"):
            continue
        for event in deed.events:
            if isinstance(event, events.Staged | events.PutAway):
                card = deed.before.cards.get(event.handle)
                if card and (card.creator != HOST or card.directed):
                    yield f"the host moved {card.handle}, which is not its own"
    yield from _off_its_stages(run)
    yield from _broken_clauses(run)


def replay(run: Run) -> Iterator[str]:
    """The ledger folds to the room that people saw, so scoring the one is scoring the other."""
    if run.room.replayed() != run.room.room:
        yield "the ledger folds to a different room"


def _off_its_stages(run: Run) -> Iterator[str]:
    cards: dict[str, tuple[str, str]] = {}
    for _, event in run.room.ledger:
        if isinstance(event, events.Armed):
            cards[event.card.handle] = event.card.kind, event.card.state
        elif isinstance(event, events.Staged):
            kind, state = cards[event.handle]
            if event.state not in (state, *run.room.registry.instruments[kind].stages[state]):
                yield f"{event.handle} went from {state} to {event.state}"
            cards[event.handle] = kind, event.state


def _broken_clauses(run: Run) -> Iterator[str]:
    """Of the games that people played to their end."""
    for scene in run.scenes:
        if scene.step.play and (game := scene.after.game):
            if not game.over:
                yield f"{game.cartridge} did not end"
                continue
            ledger = [
                (at, e) for at, e in run.room.history[: scene.written] if not isinstance(e, events.Held)
            ]
            for clause in run.room.registry.cartridges[game.cartridge].contract:
                if not clause.check(ledger):
                    yield f"{game.cartridge} broke its clause `{clause.id}`"


INVARIANTS: dict[str, Callable[[Run], Iterator[str]]] = {
    check.__name__: check for check in (secrecy, stranding, lawful, replay)
}
