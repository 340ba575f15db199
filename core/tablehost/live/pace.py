"""Rate limits."""

from collections.abc import Callable, Hashable


class Pace:
    """A token bucket for each key: `burst` at once, refilled at `rate` a second."""

    def __init__(self, rate: float, burst: float, clock: Callable[[], float]) -> None:
        self._rate = rate
        self._burst = burst
        self._clock = clock
        self._buckets: dict[Hashable, tuple[float, float]] = {}
        self._prune_at = 1024

    def spent(self, key: Hashable) -> bool:
        return self._level(key, self._clock()) < 1

    def take(self, key: Hashable) -> bool:
        now = self._clock()
        level = self._level(key, now)
        if level < 1:
            return False
        self._buckets[key] = level - 1, now
        if len(self._buckets) > self._prune_at:
            self._buckets = {k: b for k, b in self._buckets.items() if self._level(k, now) < self._burst}
            self._prune_at = 2 * len(self._buckets) + 1024
        return True

    def _level(self, key: Hashable, now: float) -> float:
        level, then = self._buckets.get(key, (self._burst, now))
        return min(self._burst, level + max(now - then, 0) * self._rate)
