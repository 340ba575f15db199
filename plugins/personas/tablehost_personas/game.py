"""What the game on the table means for a persona: whether it runs the process, and who is heard in it."""

from collections.abc import Iterable

from tablehost import Audience, View


def flowing(view: View) -> bool:
    """Whether a game is running the room's process. One that is only a brief leaves that to the personas."""
    return bool(view.game and not view.game["over"] and view.game.get("flows", True))


def under_way(view: View) -> bool:
    return bool(flowing(view) and view.game and view.game.get("phase") != "lobby")


def is_out(view: View) -> bool:
    game = view.game or {}
    return under_way(view) and bool(game.get("playing")) and view.you not in game["living"]


def parts(view: View) -> dict[str, bool]:
    """The seats that play a part in a brief, and whether each only whispers."""
    found = view.game.get("parts", ()) if view.game and not view.game["over"] else ()
    return {part["seat"]: part["whispers"] for part in found}


def whispers(view: View) -> bool:
    return parts(view).get(str(view.you), False)


def personas(view: View, audience: Audience | None = None) -> list[str]:
    return [s.id for s in view.seats if s.persona and (audience is None or s.id in audience.seats)]


def voices(view: View, audience: Audience | None = None) -> list[str]:
    """The personas that may reply unasked. While a brief is played, only its speaking parts do so openly."""
    cast, playing = personas(view, audience), parts(view)
    return cast if audience or not playing else [seat for seat in cast if playing.get(seat) is False]


def among(view: View, others: Iterable[str]) -> Audience:
    """A whisper between this seat and some others."""
    seats = tuple(dict.fromkeys([str(view.you), *others]))
    return Audience("+".join(seats), seats)
