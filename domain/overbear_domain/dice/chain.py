"""The public side of verifiable dice: all that a verifier needs. docs/audit.md specifies it."""

from hashlib import sha256

from msgspec.structs import replace

from overbear_domain.values import Value

CHAIN_LENGTH = 256


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


class Pledge(Value):
    """What the server binds itself to before any die is rolled."""

    nonce: str
    """Tells this pledge's chains from any earlier ones made from the same secret."""
    ends: tuple[str, str]
    """The ends of the first two chains."""
    veil: str
    """The digest of the secret that is mixed into secret rolls."""


class Draw(Value, omit_defaults=True):
    """One commit's share of the chain."""

    number: int
    link: str
    """Its digest is the link revealed before it, or the chain's end."""
    next: str | None = None
    """With a chain's last link: the end of the chain after the next."""


class Draws(Value):
    """Where the dice stand. It never goes back, not even on undo."""

    pledges: tuple[Pledge, ...] = ()
    used: int = 0
    """Links revealed since the latest pledge."""
    last: str = ""
    """What the next link must hash to."""
    ahead: str = ""
    """The next chain's end."""
    number: int = 0
    secret_number: int = 0
    """Secret rolls are counted apart and reveal no link, so the public cannot tell that one was made."""
    running: str = ""
    """The hash of every id that a player has sent, and of every witness's answer."""

    def pledged(self, pledge: Pledge) -> "Draws":
        return replace(
            self, pledges=(*self.pledges, pledge), used=0, last=pledge.ends[0], ahead=pledge.ends[1]
        )

    def stirred(self, entropy: str) -> "Draws":
        return replace(self, running=digest(f"{self.running}|{entropy}"))

    def drawn(self, draw: Draw) -> "Draws":
        last, ahead = (draw.link, self.ahead) if draw.next is None else (self.ahead, draw.next)
        return Draws(self.pledges, self.used + 1, last, ahead, draw.number, self.secret_number, self.running)

    def drawn_in_secret(self) -> "Draws":
        return replace(self, secret_number=self.secret_number + 1)

    def open_seed(self, fight: str, draw: Draw) -> str:
        return f"open|{fight}|{draw.number}|{draw.link}|{self.running}"

    def secret_seed(self, fight: str, veil: str) -> str:
        return f"secret|{fight}|{self.secret_number + 1}|{self.last}|{self.running}|{veil}"


def face(seed: str, index: int, sides: int) -> int:
    """Die number `index`, from 0, of a draw. The bias of the modulus is below one part in 2^240."""
    return int.from_bytes(sha256(f"{seed}|{index}".encode()).digest()) % sides + 1
