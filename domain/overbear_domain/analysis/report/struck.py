"""The talk of the guests whom the GM has expelled. The log keeps it, and no telling of the story does."""

from collections.abc import Sequence

from msgspec.structs import replace

from overbear_domain.fight.projection.updates import Update


def without_struck_talk(updates: Sequence[Update]) -> list[Update]:
    seated_at: dict[str | None, int] = {}
    seatings = set()
    kept = []
    for update in reversed(updates):
        if update.events:
            for guest in update.events[0].struck:
                seated_at[guest.name] = min(guest.seated, seated_at.get(guest.name, guest.seated))
                seatings.add(guest.seated)
            if seated_at.get(update.events[0].speaker, update.seq) < update.seq or update.seq in seatings:
                update = replace(update, events=())
        kept.append(update)
    return kept[::-1]
