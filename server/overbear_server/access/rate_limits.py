"""Rate limits, as token buckets."""

from collections import OrderedDict

from overbear_server import limits


class Bucket:
    """Holds up to `capacity` tokens and gains `rate` a second. A costly request may leave it in debt."""

    __slots__ = ("_capacity", "_filled_at", "_rate", "_tokens")

    def __init__(self, rate: float, capacity: float, now: float) -> None:
        self._rate = rate
        self._capacity = self._tokens = capacity
        self._filled_at = now

    def is_empty(self, now: float) -> bool:
        self._tokens = min(self._capacity, self._tokens + (now - self._filled_at) * self._rate)
        self._filled_at = now
        return self._tokens < 1

    def take(self, now: float, cost: float = 1) -> bool:
        if self.is_empty(now):
            return False
        self._tokens -= cost
        return True


class Throttle:
    """So many times in so many seconds for each network address. The longest idle are forgotten first."""

    def __init__(self, times: int, seconds: float, *, enforced: bool) -> None:
        self._times, self._seconds, self._enforced = times, seconds, enforced
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    def is_spent(self, address: str, now: float) -> bool:
        return address in self._buckets and self._buckets[address].is_empty(now)

    def take(self, address: str, now: float) -> bool:
        if not self._enforced:
            return True
        bucket = self._buckets.pop(address, None) or Bucket(self._times / self._seconds, self._times, now)
        self._buckets[address] = bucket
        if len(self._buckets) > limits.ADDRESSES_REMEMBERED:
            self._buckets.popitem(last=False)
        return bucket.take(now)
