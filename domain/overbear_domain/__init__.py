"""The game of Overbear: pure rules over immutable values, with no I/O, clock or randomness of its own.

The names in `__all__` are the package's whole public API: see docs/python-client.md.
"""

from typing import TYPE_CHECKING

from overbear_domain.refusal import Refused

__all__ = ["Refused", "Skirmish"]

if TYPE_CHECKING:
    from overbear_domain.skirmish import Skirmish
else:

    def __getattr__(name):
        """`Skirmish` brings in every rule set, and a client that wants only `Refused` should not wait."""
        if name != "Skirmish":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from overbear_domain.skirmish import Skirmish

        return Skirmish
