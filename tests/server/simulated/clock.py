"""An event loop that never waits: when nothing is ready, its clock jumps to the next timer."""

import asyncio
import selectors


class _Selector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "everything is waiting, and no timer is set"
        self.now += timeout
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        self._clock = _Selector()
        super().__init__(self._clock)

    def time(self) -> float:
        return self._clock.now


class FaultInjector:
    """Every chance of the simulation comes from here, so that a seed tells the whole story."""

    def __init__(self, random) -> None:
        self.random = random
        self.is_on = False

    def strikes(self, chance: float) -> bool:
        return self.is_on and self.random.random() < chance

    def delay(self) -> float:
        return self.random.uniform(0, 3) if self.strikes(0.02) else self.random.uniform(0.001, 0.02)
