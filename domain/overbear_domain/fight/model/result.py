"""A result that the GM declares, which stands in place of the board's."""

from typing import Literal

from overbear_domain.values import Value

ResultKind = Literal["win", "draw", "forfeit"]


class Declared(Value, omit_defaults=True):
    kind: ResultKind
    victor: str | None = None
    """A forfeit has none if more than one other side is left."""
    forfeited: str | None = None

    @property
    def words(self) -> str:
        """To follow "The GM declares"."""
        if self.kind == "forfeit":
            return f"a forfeit by {self.forfeited}{f', and a win for {self.victor}' if self.victor else ''}"
        return f"a win for {self.victor}" if self.victor else "a draw"
