"""Running one turn, so that a failure costs only that turn, and accounting for it."""

import logging
import traceback
from collections.abc import Callable

from tablehost import Failure, PersonaTurn, StrayStage, Text, Usage
from tablehost_personas.memory import Memory

log = logging.getLogger(__name__)

_BROKEN = Text(
    "A stage of its turn failed; see the server's log.", "角色的某个处理环节出错，详见服务器日志。"
)


def attempt(turn: PersonaTurn, send: Callable[[PersonaTurn], None]) -> Text | None:
    """Run the stages and `send` what they made. Returns the cause of a failure."""
    try:
        turn.run()
        if not turn.end:
            send(turn)
    except Failure as failure:
        log.warning("A persona's turn was lost: %s", failure, extra={"event": "model_failed"})
        return failure.cause
    except Exception as error:
        # Any other exception's message may quote a secret.
        what = error if isinstance(error, StrayStage) else type(error).__name__
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("A stage of a persona's turn failed: %s\n%s", what, where, extra={"event": "code_failed"})
        return _BROKEN
    finally:
        if turn.drafts:
            turn.chair.draft(None)
    return None


def account(turn: PersonaTurn, memory: Memory, cause: Text | None, *, public: bool) -> None:
    """Only `public` work changes the seat's status, which would otherwise show who is at work."""
    spent: dict[str, Usage] = {}
    for stage, usage in turn.spent:
        spent[stage] = spent.get(stage, Usage()) + usage
    if public and not turn.end and (cause or turn.calls):
        turn.chair.remember(memory.stored(), spent=spent, trouble=cause)
    elif spent or memory.stored() != turn.chair.memory():
        turn.chair.remember(memory.stored(), spent=spent)
