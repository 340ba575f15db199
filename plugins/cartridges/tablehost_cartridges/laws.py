"""What holds in any game, checked against its ledger. A cartridge's clause can be bound to one by name."""

from collections.abc import Callable, Iterator, Sequence

from tablehost import events
from tablehost_cartridges.state import ABORTED, State

Ledger = Sequence[tuple[float, events.Event]]
Played = list[events.Event]


def games_in(ledger: Ledger, cartridge: str) -> list[Played]:
    """The events of each game of this cartridge, from its lobby up to the next one."""
    games: list[Played] = [[]]
    for _, event in ledger:
        if isinstance(event, events.Loaded):
            games.append([])
        games[-1].append(event)
    return [g for g in games[1:] if isinstance(g[0], events.Loaded) and g[0].cartridge == cartridge]


def states_of(game: Played) -> Iterator[State]:
    return (event.state for event in game if isinstance(event, events.Advanced))


def notes_of(game: Played, what: str) -> list[events.Noted]:
    return [event for event in game if isinstance(event, events.Noted) and event.what == what]


def one_ending(game: Played) -> bool:
    """The game ends exactly once, with a winner unless it was aborted, and its outcome never changes."""
    advances = [event for event in game if isinstance(event, events.Advanced)]
    outcomes = {(s.phase == ABORTED, s.winner is None) for s in states_of(game) if s.finished}
    return (
        len(notes_of(game, "ending")) == 1
        and [event.over for event in advances] == [False] * (len(advances) - 1) + [True]
        and outcomes in ({(True, True)}, {(False, False)})
    )


def secrets_kept(game: Played) -> bool:
    """A card is revealed only by a declared step or at the ending, and the ending leaves none hidden."""
    hidden: set[str] = set()
    declared: set[str] = set()
    ended = False
    for event in game:
        match event:
            case events.Noted(what="concealed", facts=facts):
                hidden.add(facts["card"])
            case events.Noted(what="reveal", facts=facts):
                declared.add(facts["card"])
            case events.Noted(what="ending"):
                ended = True
            case events.Staged(handle=handle, state="revealed") if handle in hidden:
                if not ended and handle not in declared:
                    return False
                hidden.remove(handle)
            case events.Staged(handle=handle, state="closed"):
                # It could have hidden something, as a roll can, but was played in the open.
                hidden.discard(handle)
            case events.Advanced(state=state) if state.reveal and not ended:
                return False
    return not hidden


def out_stay_out(game: Played) -> bool:
    """None of the game's cards is handed to a player who has been eliminated, or to a spectator."""
    living: set[str] = set()
    for event in game:
        match event:
            case events.Noted(what="started", facts=facts):
                living = set(facts["players"])
            case events.Noted(what="eliminate", facts=facts):
                living -= set(facts["players"])
            case events.Armed(card=card) if card.directed and not living.issuperset(card.who):
                return False
    return True


LAWS: dict[str, Callable[[Played], bool]] = {
    law.__name__: law for law in (one_ending, secrets_kept, out_stay_out)
}
UNIVERSAL = (one_ending, secrets_kept)
