"""The server's side of verifiable dice: everything follows from one secret, which is never exported."""

import hmac

from msgspec import Struct

from overbear_domain.dice.chain import CHAIN_LENGTH, Draw, Draws, Pledge, digest, face


class DiceSecret:
    """Derives a fight's chains and veils from its dice secret."""

    __slots__ = ("_in_use", "_links", "_secret")

    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._in_use: tuple[str, int] | None = None
        self._links: list[str] = []

    def pledge(self, nonce: str) -> Pledge:
        return Pledge(nonce, (self._chain(nonce, 0)[0], self._chain(nonce, 1)[0]), digest(self.veil(nonce)))

    def veil(self, nonce: str) -> str:
        return self._derive(f"veil|{nonce}")

    def veils(self, draws: Draws) -> tuple[str, ...]:
        """Those to reveal at the finish. A pledge made before an import came from another secret."""
        return tuple(
            veil for pledge in draws.pledges if digest(veil := self.veil(pledge.nonce)) == pledge.veil
        )

    def draw(self, draws: Draws) -> Draw:
        nonce = draws.pledges[-1].nonce
        chain, used = divmod(draws.used, CHAIN_LENGTH)
        if self._in_use != (nonce, chain):
            self._in_use, self._links = (nonce, chain), self._chain(nonce, chain)
        next_end = self._chain(nonce, chain + 2)[0] if used + 1 == CHAIN_LENGTH else None
        return Draw(draws.number + 1, self._links[used + 1], next_end)

    def _chain(self, nonce: str, number: int) -> list[str]:
        """Its end, then its links in the order that they are revealed."""
        links = [self._derive(f"chain|{nonce}|{number}")]
        for _ in range(CHAIN_LENGTH):
            links.append(digest(links[-1]))
        return links[::-1]

    def _derive(self, purpose: str) -> str:
        return hmac.digest(self._secret, purpose.encode(), "sha256").hex()


class ServerDice(Struct, gc=False):
    """The source of one commit's dice. It takes a link from the chain only if an open die is rolled."""

    dice_secret: DiceSecret
    fight: str
    draws: Draws
    answers: str | None = None
    """The witnesses', which stir the open dice alone."""
    draw: Draw | None = None
    _seed: str = ""
    _open: int = 0
    _secret: int = 0

    def roll(self, sides: int, secret: bool) -> int:
        if secret:
            veil = self.dice_secret.veil(self.draws.pledges[-1].nonce)
            self._secret += 1
            return face(self.draws.secret_seed(self.fight, veil), self._secret - 1, sides)
        if self.draw is None:
            self.draw = self.dice_secret.draw(self.draws)
            draws = self.draws.stirred(self.answers) if self.answers else self.draws
            self._seed = draws.open_seed(self.fight, self.draw)
        self._open += 1
        return face(self._seed, self._open - 1, sides)
