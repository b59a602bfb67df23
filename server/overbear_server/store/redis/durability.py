"""The settings under which Redis can lose what it has acknowledged."""

from overbear_server.store.redis.master import Master

SAFE_SETTINGS = {
    "appendonly": ("yes", "a restart can lose whole fights"),
    "appendfsync": ("always", "a power cut can lose the latest commands"),
    "no-appendfsync-on-rewrite": ("no", "a power cut during a rewrite can lose the latest commands"),
    "aof-load-truncated": ("no", "a crash in the middle of a write can cost later commands"),
    "maxmemory-policy": ("noeviction", "it may delete fights when memory runs short"),
}


async def warnings_about(master: Master) -> list[str]:
    warnings = []
    for name, (safe, risk) in SAFE_SETTINGS.items():
        match await master.request(("CONFIG", "GET", name)):
            case [_, bytes(value)]:
                if value.decode() != safe:
                    finding = f"Redis at {master.address} has {name} {value.decode()}"
                    warnings.append(f"{finding}, so {risk}. Set {name} {safe}.")
            case _:
                wanted = ", ".join(f"{name} {safe}" for name, (safe, _) in SAFE_SETTINGS.items())
                return [f"Redis at {master.address} does not show its settings. Make sure of {wanted}."]
    return warnings
