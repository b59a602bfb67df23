"""Refusals that several parts of the server give."""

from overbear_domain.refusal import Refusal, Refused

STORE_AWAY = Refusal("unavailable", "The server cannot reach its store just now. Try again in a moment.")
WRONG_TOKEN = Refusal("forbidden", "This link is not valid. Ask the GM for a new one.")
GM_ONLY = Refusal("forbidden", "Only the GM can do that.")
FAULT = Refusal("invalid", "The server failed at this. Its log has the cause.")


def not_found(noun: str) -> Refusal:
    return Refusal("not_found", f"There is no such {noun} here. It may have been deleted.")


NO_SUCH_FIGHT = not_found("fight")
NO_SUCH_CAMPAIGN = not_found("campaign")


def raised(refusal: Refusal) -> Refused:
    return Refused(refusal.code, refusal.message, refusal.sides, refusal.count)
