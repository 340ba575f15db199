"""`/metrics`, in Prometheus's format, for the operator alone."""

from collections.abc import Iterator, Sized

from flask import Blueprint, Response, request
from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder

from tablehost.live import meters
from tablehost.refusal import Refusal
from tablehost.text import Text
from tablehost.web import routes
from tablehost.web.access import Site

# Every other code counts as `refused`: plugins choose theirs, and one could tell what is happening in a game.
_OUTCOMES = {code: code or "ok" for code in (None, "too_fast", "not_saved", "plugin_failed")}
_NOT_OPERATOR = Refusal(
    "operator_only",
    Text(
        "Only this server's operator can read its metrics. Send the operator's key as a bearer token.",
        "只有这台服务器的管理者能查看监控指标。请把管理者密钥作为 Bearer 令牌发送。",
    ),
)


class _Present:
    """What is read only when asked for."""

    def __init__(self, rooms: Sized, sockets: Sized) -> None:
        self._rooms, self._sockets = rooms, sockets

    def collect(self) -> Iterator[Metric]:
        counts = dict.fromkeys((*_OUTCOMES.values(), "refused"), 0)
        for code, count in meters.answers.items():
            counts[_OUTCOMES.get(code, "refused")] += count
        moves = CounterMetricFamily("tablehost_moves", "Moves that clients sent.", labels=["outcome"])
        for outcome, count in counts.items():
            moves.add_metric([outcome], count)
        yield moves
        yield GaugeMetricFamily("tablehost_connections", "Open sockets.", len(self._sockets))
        yield GaugeMetricFamily("tablehost_open_rooms", "Rooms in memory.", len(self._rooms))


def blueprint(site: Site, sockets: Sized) -> Blueprint:
    metrics = Blueprint("metrics", __name__)
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    for collector in (_Present(site.rooms.in_memory, sockets), *meters.METERS):
        registry.register(collector)

    @routes.METRICS.on(metrics)
    def read() -> Response:
        if not site.trusted():
            raise _NOT_OPERATOR
        encode, media_type = choose_encoder(request.headers.get("Accept", ""))
        return Response(encode(registry), content_type=media_type)

    return metrics
