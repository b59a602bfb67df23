"""The game of Overbear: pure rules over immutable values, with no I/O, clock or randomness of its own.

The names below are the public API. Everything else may change in any release.
"""

from overbear_domain.refusal import Refusal, Refused

__all__ = ["Refusal", "Refused"]
