"""What this process has done since it started, for the operator's metrics. Nothing here names a room."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from prometheus_client import Counter, Histogram

answers: defaultdict[str | None, int] = defaultdict(int)
"""Clients' moves by the code of their answer. Only the loop counts, so no lock slows a move."""

COMMIT_SECONDS = Histogram(
    "tablehost_commit_seconds",
    "Time to store one batch.",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5),
    registry=None,
)
COMMIT_WRITES = Histogram(
    "tablehost_commit_writes", "Writes in one batch.", buckets=(1, 2, 4, 8, 16, 64, 256, 1024), registry=None
)
DROPPED = Counter("tablehost_dropped_clients", "Sockets dropped for not reading.", registry=None)
MODEL_CALLS = Counter("tablehost_model_calls", "Calls that personas made to a model.", registry=None)
MODEL_TOKENS = Counter("tablehost_model_tokens", "Tokens of those calls.", ["direction"], registry=None)
_TOKENS_IN, _TOKENS_OUT = MODEL_TOKENS.labels("in"), MODEL_TOKENS.labels("out")

METERS = (COMMIT_SECONDS, COMMIT_WRITES, DROPPED, MODEL_CALLS, MODEL_TOKENS)


def count_spending(spent: Iterable[Sequence[float]]) -> None:
    for calls, tokens_in, tokens_out, _ in spent:
        MODEL_CALLS.inc(calls)
        _TOKENS_IN.inc(tokens_in)
        _TOKENS_OUT.inc(tokens_out)
