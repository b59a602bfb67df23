"""Once a revocation has its `ok`, the token does nothing, even at a server that has heard no news of it."""

REVOKED = 4003
