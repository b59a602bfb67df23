"""The game of Overbear: pure rules over immutable values, with no I/O, clock or randomness of its own.

The names here are the package's public API: see docs/python-client.md.
"""

from overbear_domain.refusal import Refusal, Refused
from overbear_domain.skirmish import Skirmish

__all__ = ["Refusal", "Refused", "Skirmish"]
