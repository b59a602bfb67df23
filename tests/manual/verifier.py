"""A verifier of Overbear logs that follows docs/audit.md, and so shows that the page is enough to write one.

It uses the standard library alone. Change it only from the manual, never from the product's source.
It knows no rules, makes no remarks, and does not look for the names of a later release.

    python tests/manual/verifier.py LOG [EVIDENCE]
"""

import hashlib
import json
import re
import sys
from collections import Counter
from decimal import Decimal
from pathlib import Path

HEADER_KEYS = {"log", "format", "fight", "rules", "copy", "shown", "commits", "head"}
PICTURE_KEYS = {"image", "salt", "small", "full"}
KEPT_ON_A_CLOSED_SHEET = {"modifiers", "total", "needed", "needs", "chance"}


class Fault(Exception):
    """Something in the log does not hold."""


def require(holds, problem):
    if not holds:
        raise Fault(problem)


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def canonical(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{canonical(key)}:{canonical(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(canonical, value)) + "]"
    if isinstance(value, float):
        return format(Decimal(repr(value)), "f")
    return json.dumps(value, ensure_ascii=False)


def commit_hash(commit):
    seal = sha(canonical(commit["closed"])) if "closed" in commit else commit["seal"]
    return sha(f"{commit['seq']}|{commit['prev']}|{seal}|{canonical(commit['open'])}")


def checksum(commit):
    return sha(f"{commit['hash']}|{canonical(commit['shown'])}")[:16]


def follow_from(seed, dice):
    return all(die[1] == int(sha(f"{seed}|{i}"), 16) % die[0] + 1 for i, die in enumerate(dice))


def read(data):
    """The header and the commits of a .jsonl or .html export."""

    def without_repeats(pairs):
        require(len(dict(pairs)) == len(pairs), "an object has a key twice")
        return dict(pairs)

    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    if page := re.search(r'(?ms)^<script type="application/jsonl" id="log">\s(.*?)</script>', text):
        text = page[1]
    lines = [line for line in re.split("[\r\n]", text) if line.strip()]
    return [json.loads(line, object_pairs_hook=without_repeats) for line in lines]


def check_header(header, commits):
    require(header.keys() == HEADER_KEYS and header["log"] == "overbear", "the header is not Overbear's")
    require(header["format"] == 1 and header["copy"] in ("gm", "public", "published"), "an unknown form")
    require(header["shown"] or header["copy"] != "public", "a public copy shows nothing")
    require(
        commits and (header["commits"], header["head"]) == (len(commits), commits[-1]["hash"]), "cut short"
    )
    first = commits[0]["open"]["header"]
    require(all(header[key] == first[key] for key in ("format", "fight", "rules")), "another fight's header")


def check_link(header, commit, seq, prev):
    sealed = {"gm": False, "public": True, "published": "seal" in commit}[header["copy"]]
    keys = {"seq", "prev", "hash", "open", "seal" if sealed else "closed"}
    require(commit.keys() == keys | ({"shown", "sum"} if header["shown"] else set()), "the wrong keys")
    require((commit["seq"], commit["prev"]) == (seq, prev), "it does not follow the commit before")
    require(commit["hash"] == commit_hash(commit), "the hash is false")
    require(not header["shown"] or commit["sum"] == checksum(commit), "the checksum is false")
    if sealed and header["copy"] == "published":
        is_silent = commit["open"].keys() == {"time"} and commit.get("shown", {"patch": []}) == {"patch": []}
        require(is_silent, "more than a whisper is sealed")


def rolls_of(events):
    return [(event, roll) for event in events for roll in event.get("rolls", [])]


def among(events, dice):
    """Whether each face of these events is a different one of the dice."""
    faces = Counter((roll["sides"], face) for _, roll in rolls_of(events) for face in roll["faces"])
    return faces <= Counter((die[0], die[1]) for die in dice)


class Dice:
    """The six steps of "The dice", a commit at a time."""

    def __init__(self, fight):
        self.fight, self.running, self.number, self.secret_number = fight, "", 0, 0
        self.veiled = {}  # By a veil's hash: the secret rolls that wait for it, as (seq, seed, dice).

    def check(self, commit):
        public, closed = commit["open"], commit.get("closed")
        told, dice, typed = public.get("told", []), public.get("dice", []), public.get("typed")
        types = {event["type"] for event in told}

        require(("pledge" in public) == (commit["seq"] == 1 or "Rechained" in types), "a pledge out of place")
        if pledge := public.get("pledge"):
            require(not dice and not (closed or {}).get("dice"), "a pledge with dice")
            (self.last, self.ahead), self.veil, self.used = pledge["ends"], pledge["veil"], 0
            self.veiled.setdefault(self.veil, [])

        by_a_player = public.get("seat", "gm") not in ("gm", "bot", "server")
        require(("entropy" in public) == by_a_player, "entropy out of place")
        if by_a_player:
            self.running = sha(f"{self.running}|{public['entropy']}")

        if closed:
            require([die[:2] for die in closed.get("dice", []) if not die[2]] == dice, "the two parts' dice")
            is_drawn = closed.get("secrets_drawn") or not closed.get("typed")
            if (secret := [die for die in closed.get("dice", []) if die[2]]) and is_drawn:
                self.secret_number += 1
                seed = f"secret|{self.fight}|{self.secret_number}|{self.last}|{self.running}"
                self.veiled[self.veil].append((commit["seq"], seed, secret))

        require(all(1 <= face <= sides for sides, face in dice), "a face that the die lacks")
        require(("draw" in public) == bool(dice and not typed), "a draw out of place")
        if draw := public.get("draw"):
            self.check_draw(draw, dice, public.get("witnessed", {"witnesses": []}))

        require(among(told, dice), "a told face was not rolled")
        require(all(event.get("typed") == typed for event, _ in rolls_of(told)), "typed dice are mismarked")

        require("Finished" in types or "veils" not in public, "veils before the finish")
        revealed = {sha(veil): veil for veil in public.get("veils", [])}
        require(revealed.keys() <= self.veiled.keys(), "a veil that was never pledged")
        require("Finished" not in types or self.veil in revealed, "the finish keeps its veil")
        for pledged, veil in revealed.items():
            for seq, seed, secret in self.veiled[pledged]:
                require(follow_from(f"{seed}|{veil}", secret), f"a false secret die in commit {seq}")

    def check_draw(self, draw, dice, witnessed):
        self.number += 1
        self.used += 1
        require(draw["number"] == self.number and sha(draw["link"]) == self.last, "not the pledged link")
        if answers := [witness["answer"] for witness in witnessed["witnesses"] if "answer" in witness]:
            self.running = sha("|".join([self.running, witnessed["digest"], *answers]))
        seed = f"open|{self.fight}|{self.number}|{draw['link']}|{self.running}"
        require(follow_from(seed, dice), "a false open die")
        require(("next" in draw) == (self.used % 256 == 0), "the next chain out of place")
        self.last, self.ahead = (self.ahead, draw["next"]) if "next" in draw else (draw["link"], self.ahead)


def check_witnesses(commit, spent):
    """Checks `witnessed`, and adds its answers to `spent`, those of the earlier commits."""
    public, witnessed = commit["open"], commit["open"]["witnessed"]
    require("draw" in public and witnessed.get("witnesses"), "witnessed with no draw, or by nobody")
    pledges = [[witness["seat"], witness["pledge"]] for witness in witnessed["witnesses"]]
    bound = [commit["seq"], commit["prev"], public.get("seat", ""), public.get("entropy", "")]
    require(witnessed["digest"] == sha(canonical([*bound, witnessed["command"], pledges])), "a false digest")
    require("entropy" in public or all(seat != "gm" for seat, _ in pledges), "the GM is his own witness")
    heard = [witness for witness in witnessed["witnesses"] if "answer" in witness]
    require(all(sha(witness["answer"]) == witness["pledge"] for witness in heard), "an unpledged answer")
    require(spent.isdisjoint(witness["answer"] for witness in heard), "an answer is used again")
    spent.update(witness["answer"] for witness in heard)
    if closed := commit.get("closed"):
        request = [closed.get(key, "") for key in ("salt", "seat", "id", "command")]
        require(witnessed["command"] == sha(canonical(request)), "another command was witnessed")


def check_sums(event, roll):
    faces, added = roll["faces"], sum(term["value"] for term in roll.get("modifiers", []))

    def successes(pool):
        return sum(face >= pool["success"] for face in pool["faces"])

    if "success" in roll:
        require(
            "total" not in roll or (roll["total"], added) == (successes(roll), len(faces)), "a false pool"
        )
        others = [other for other in event["rolls"] if "success" in other and other is not roll]
        if "hit" in roll and len(others) == 1:
            require(roll["hit"] == (successes(roll) > successes(others[0])), "the wrong pool wins")
    elif "total" in roll and "needed" not in roll:
        times = re.search("×([0-9]+)", roll.get("note", ""))
        damage = max(1, sum(faces) + added) * (int(times[1]) if times else 1)
        require(roll["total"] in (sum(faces) + added, damage), "a false total")
    elif "total" in roll:
        total, needed = roll["total"], roll["needed"]
        require(total == sum(faces) + added, "a false total")
        require(
            not roll.get("needs") or sum(term["value"] for term in roll["needs"]) == needed, "false needs"
        )
        allowed = {total <= needed if roll.get("under") else total >= needed}
        if not roll.get("under") and roll["sides"] == 20 and faces in ([1], [20]):
            allowed.add(faces == [20])
        require("hit" not in roll or roll["hit"] in allowed, "a false hit or miss")


def with_figures(told, events):
    """The lines of `told`, each with the figures of the next event of its type."""
    lines, start = [dict(line) for line in told], 0
    for line in lines:
        at = next((i for i in range(start, len(events)) if events[i]["type"] == line["type"]), None)
        if at is None:
            break
        event, start = events[at], at + 1
        if "hp" in event:
            line["hp"] = event["hp"]
        if "rolls" in line:
            rolls = [event[key] for key in ("roll", "chain") if key in event]
            line["rolls"] = rolls or event.get("rolls", [])
    return lines


def check_display(commit, covered):
    """`covered` is true from the first commit that has `open.view`."""
    public, closed, shown = commit["open"], commit.get("closed", {}), commit.get("shown")
    told = public.get("told", [])
    gm_told = closed.get("told")
    if closed.get("with_figures"):
        gm_told = with_figures(told, closed.get("events", []))
    if not covered:
        later = "patch" in public or "proof" in (shown or {})
        later = later or closed.keys() & {"patch", "further_patch", "told", "with_figures"}
        require(not later, "a patch or proof before the first view")
    elif shown is not None:
        expected = {"patch": closed.get("patch", public.get("patch", [])) + closed.get("further_patch", [])}
        if gm_told is not None:
            expected["events"] = gm_told
        elif "seal" in commit and "proof" in shown:
            require(sha(canonical(shown["proof"])) == commit["seal"], "a false proof")
            expected |= {"proof": shown["proof"], "events": shown["proof"]["told"]}
        require(canonical(shown) == canonical(expected), "it shows what the hashes do not cover")

    displayed = gm_told if shown is None else shown.get("events")
    displayed = told if displayed is None else displayed
    claimed = [event for event in displayed if not event.get("secret")]
    if closed:
        claimed = [event for event in claimed if "rolls" in event and "who" not in event]
        require(among(displayed, closed.get("dice", [])), "a displayed face was not rolled")
    require(Counter(map(canonical, claimed)) <= Counter(map(canonical, told)), "it shows what was not told")
    remaining = iter(rolls_of(displayed))
    for event, roll in rolls_of(told):
        loose = set() if "total" in roll else KEPT_ON_A_CLOSED_SHEET
        found = any(gist(*other, loose) == gist(event, roll, loose) for other in remaining)
        require(found, "a told roll is not displayed")
    for event, roll in rolls_of(told + displayed):
        check_sums(event, roll)


def gist(event, roll, loose):
    return event["type"], event.get("typed"), {key: roll[key] for key in roll.keys() - loose}


def check_evidence(commits, evidence):
    """Gives the `seq` of each answer that went unheard. A file is held to the evidence as far as it goes."""
    ids, shared = [commits[0]["open"]["header"]["fight"]], len(commits)
    for commit in commits:
        for event in commit["open"].get("told", []):
            if event["type"] == "Rechained" and event.get("to", ids[-1]) != ids[-1]:
                shared = commit["seq"] - 1 if ids[-1] == evidence["fight"] else shared
                ids.append(event["to"])
    if evidence["evidence"] != "overbear" or evidence["fight"] not in ids:
        raise ValueError("This is not evidence of this fight.")
    by_seq, unheard = {commit["seq"]: commit for commit in commits[:shared]}, []
    for receipt in evidence["receipts"]:
        if commit := by_seq.get(receipt["seq"]):
            require(commit["hash"] == receipt["hash"], f"commit {receipt['seq']}: not the one that you saw")
    for mine in evidence["answers"]:
        if commit := by_seq.get(mine["seq"]):
            witnessed = commit["open"].get("witnessed", {})
            listed = [
                each for each in witnessed.get("witnesses", []) if each["pledge"] == sha(mine["answer"])
            ]
            require(listed and witnessed["digest"] == mine["digest"], f"commit {mine['seq']}: not your roll")
            if "answer" not in listed[0]:
                unheard.append(mine["seq"])
    return unheard


def is_picture(line):
    return next(iter(line), None) in PICTURE_KEYS


def verify(lines, evidence=None):
    """Raises Fault, or gives the `seq` of each of the evidence's answers that went unheard."""
    header, *rest = lines
    commits = [line for line in rest if not is_picture(line)]
    for picture in filter(is_picture, rest):
        require(picture.keys() == PICTURE_KEYS, "a picture has other keys")
        require(picture["image"] == sha("{salt}|{small}|{full}".format_map(picture)), "a picture was altered")
    check_header(header, commits)
    dice, spent, prev, covered = Dice(header["fight"]), set(), "", False
    for seq, commit in enumerate(commits, 1):
        try:
            check_link(header, commit, seq, prev)
            prev, covered = commit["hash"], covered or "view" in commit["open"]
            if "witnessed" in commit["open"]:
                check_witnesses(commit, spent)
            dice.check(commit)
            check_display(commit, covered)
        except Fault as fault:
            raise Fault(f"commit {seq}: {fault}") from None
    return check_evidence(commits, evidence) if evidence else []


if __name__ == "__main__":
    log, *kept = (Path(name).read_bytes() for name in sys.argv[1:])
    print("Sound. Unheard answers:", verify(read(log), *map(json.loads, kept)))
