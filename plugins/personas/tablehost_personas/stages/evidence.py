"""Reading a finished turn, for the stages' contracts."""

from tablehost import PersonaTurn


def prompts(turn: PersonaTurn, *stages: str) -> list[str]:
    """The text of each call of these stages."""
    asked = (call.prompt for call in turn.calls if call.stage in stages)
    return [f"{prompt.standing}\n{prompt.history}\n{prompt.present}" for prompt in asked]


def touched(turn: PersonaTurn) -> bool:
    """Whether it worked the table or loaded a game. Its own pad is not the table."""
    verbs = ("arm", "close", "reveal", "away", "load")
    return any(move["do"] in verbs and move.get("kind") != "pad" for move, _ in turn.sent)
