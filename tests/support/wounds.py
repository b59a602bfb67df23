"""The promise of a campaign, checked on its stored logs: every wound is carried on, once."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec

FULL_HP = 100_000
HERO = {"id": "hero", "name": "Hero", "hp": FULL_HP, "weight": 150}


def miscarried(campaign: str, logs: Mapping[str, Sequence[bytes]], dealt: Mapping[str, int]) -> Iterator[str]:
    """`dealt` is the damage that was acknowledged in each fight that counted, and 0 for the others, in order.

    It reads the commits as plain data, with none of the product's code.
    """

    def events(stream: str, type: str) -> list[dict]:
        commits = map(msgspec.msgpack.decode, logs[stream])
        return [event for commit in commits for event in commit["closed"]["events"] if event["type"] == type]

    hp = FULL_HP
    for fight, damage in dealt.items():
        went_in = [
            each["hp"]
            for added in events(fight, "Added")
            for each in added["fighters"]
            if each["id"] == "hero"
        ]
        if went_in != [hp]:
            yield f"wounds: he went into {fight} with {went_in}, and had {hp}"
        hp -= damage
    if (ended := [event["fight"] for event in events(campaign, "FightEnded")]) != list(dealt):
        yield f"stranded: {len(ended)} fights came home, of {len(dealt)}"
    homecomings = [event["characters"][0] for event in events(campaign, "CameHome")]
    last = [
        (each["common"]["hp"], each["record"]["wounds"], each["record"]["fights"])
        for each in homecomings[-1:]
    ]
    if last != [due := (hp, FULL_HP - hp, sum(map(bool, dealt.values())))]:
        yield f"wounds: his hit points, wounds and fights are {last}, and should be {due}"
