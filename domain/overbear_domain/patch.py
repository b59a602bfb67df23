"""JSON Patch (RFC 6902) between two views."""

from functools import lru_cache

from overbear_domain.values import Message

Patch = list[Message]


@lru_cache(maxsize=4096)
def pointer(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")


def diff(old: Message, new: Message, path: str, patch: Patch) -> None:
    """Appends what turns `old` into `new`. Objects are compared key by key, and lists replaced whole."""
    added = 0
    for key, value in new.items():
        if key not in old:
            added += 1
            patch.append({"op": "add", "path": f"{path}/{pointer(key)}", "value": value})
        elif (was := old[key]) != value:
            if type(value) is dict and type(was) is dict:
                diff(was, value, f"{path}/{pointer(key)}", patch)
            else:
                patch.append({"op": "replace", "path": f"{path}/{pointer(key)}", "value": value})
    if len(old) + added > len(new):
        for key in old:
            if key not in new:
                patch.append({"op": "remove", "path": f"{path}/{pointer(key)}"})


def patched(document: Message, patch: Patch) -> Message:
    """Applies what `diff` makes. `document` stays as it was, and shares with the result all that it can.

    Raises LookupError or TypeError when the patch was not made for this document.
    """
    for operation in patch:
        keys = [key.replace("~1", "/").replace("~0", "~") for key in operation["path"].split("/")[1:]]
        node = document = {**document}
        for key in keys[:-1]:
            child = node[key] = {**node[key]}
            node = child
        if operation["op"] == "remove":
            del node[keys[-1]]
        elif operation["op"] == "add" or keys[-1] in node:
            node[keys[-1]] = operation["value"]
        else:
            raise KeyError(keys[-1])
    return document
