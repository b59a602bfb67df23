"""Every route by which a player or a spectator can learn anything of one of the twin fights."""

import json
import re
from itertools import product
from typing import get_args

from msgspec.structs import fields

from overbear_domain.fight.model.commands import CommonCommand
from overbear_domain.rulesets.registry import rule_set
from overbear_server.http.exports import CONTENT_TYPES
from overbear_server.wire.requests import Question
from tests.support.graphs import finished_graph
from tests.support.proofs import fetch_proof
from tests.support.raw_client import fetch

PARTY, FOES = ("c0", "c2"), ("c1", "c3")
CAST = ("c0", "c1", "c2", "c3")
SPIES = ("s0", "s1", "s2", "s3")
"""The first is in both fights, so that their hidden side always has a turn. The others come and go."""

REQUIRED_FIELDS = {
    "request": "nothing",
    "after": 0,
    "actor": "c0",
    "command": {"do": "undo"},
    "at": "0101",
    "name": "Caves",
}
BY_CHANCE = re.compile(r"[0-9a-f]{16,}|\b[a-z2-7]{32}\b|\b\d{13}\b|\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
"""Hashes and times."""


class Routes:
    """The part of a `Twin` that looks on. It has that one's `fight`, `rules`, `seq`, `gm` and `clients`."""

    def present(self):
        """By route, what is to be had of the fight as it stands."""
        seq, ann, found = self.seq, self.clients["p1"], {}
        for who in ("p1", "spectator"):
            found[f"{who}: view"] = self.clients[who].ask("view")
            self.clients[who].catch_up(seq)
        claim, round = {"do": "claim", "actor": "c1"}, ann.view["round"]
        for turn in product((round, round + 1), ("party", "foes")):
            found[f"a command for {turn}"] = ann.ask("command", command=claim, turn=turn)
        for actor in PARTY:
            found[f"moves of {actor}"] = answer = ann.ask("moves", actor=actor)
            aimed = [move["command"] for move in answer.get("moves", ()) if "target" in move["command"]]
            found[f"odds of {actor}"] = [
                ann.ask("odds", command=command) for command in aimed[:4] + aimed[-3:]
            ]
        return self._comparable(found)

    def everything(self):
        """By route, what is to be had of the fight's past, and by every other request."""
        seq, found = self.seq, {}
        for who in ("p1", "spectator"):
            client, token = self.clients[who], self.clients[who].joined["token"]
            client.catch_up(seq)
            found[f"{who}: updates"] = [each for each in client.received if each["type"] == "update"]
            found[f"{who}: history"] = client.history()
            found[f"{who}: past views"] = [client.ask("view", at=at) for at in range(seq + 1, -1, -7)]
            found[f"{who}: another's eyes"] = [
                client.ask(request, after=0, **{"as": seat})
                for request in ("view", "history")
                for seat in ("gm", "p2")
            ]
            found[f"{who}: proof links"] = self._proofs(client, seq)
            found |= {f"{who}: {type}": client.ask(type, **given) for type, given in requests_when_joined()}
            with self.fight.connect() as newcomer:
                found[f"{who}: invitation"] = newcomer.ask("invitation", fight=self.fight.id, token=token)
                found[f"{who}: join"] = newcomer.ask("join", fight=self.fight.id, token=token) | {"token": ""}
        found["the players' invitation"] = self.gm.ask(
            "invitation", fight=self.fight.id, token=self.fight.tokens["player"]
        )
        with self.fight.connect() as onlooker:
            link = {"fight": self.fight.id, "token": self.fight.tokens["player"]}
            found["watching by the players' link"] = onlooker.must("join", **link, watch=True) | {"token": ""}
        return self._comparable(found | self._exports())

    def graphs(self):
        """The graph of chances once it is worked out, which is also all that the overlay's figure is from."""
        return self._comparable({who: finished_graph(self.clients[who]) for who in ("p1", "spectator")})

    def refusals(self):
        """Ann names each of the hidden in every command, and tries what the secrets might decide."""
        ann, found = self.clients["p1"], {}
        for id in SPIES[:3]:
            found[f"moves of {id}"] = ann.ask("moves", actor=id)
            found[f"pointing at {id}"] = ann.ask("point", at=id)
            portrait = {"do": "edit", "actor": id, "set": {"image": None}}
            found[f"portrait of {id}"] = ann.ask("command", command=portrait)
            for command in _commands_naming(self.rules, id):
                found[f"odds of {command}"] = ann.ask("odds", command=command)
                found[f"refusal of {command}"] = answer = ann.ask("command", command=command)
                assert answer["type"] == "refused", command
        found["typed dice"] = ann.ask("command", command={"do": "roll", "dice": "1d6"}, rolls=[])
        found["a stale command"] = ann.ask(
            "command", command={"do": "claim", "actor": "c1"}, seen=self.seq - 1
        )
        return self._comparable(found)

    def _proofs(self, client, seq):
        """A link may be asked for any commit, sealed ones too. The GM's must give no more than theirs."""
        paths = [client.must("proof", at=at)["path"] for at in range(1, seq + 1)]
        paths += [maker.must("proof", at=seq // 3, until=seq // 2)["path"] for maker in (client, self.gm)]
        answers = [fetch_proof(self.fight.server, path) for path in paths[-3:]]
        assert [status for status, _ in answers] == [200] * 3
        return [*paths, *(log.decode() for _, log in answers)]

    def _exports(self):
        tokens, found = self.fight.tokens, {}
        ways = {
            "Ann's": (self.clients["p1"].joined["token"], ""),
            "the GM's public": (tokens["gm"], "?as=spectator"),
        }
        for extension in CONTENT_TYPES:
            for whose, (token, query) in ways.items():
                path = f"/f/{self.fight.id}/export.{extension}{query}"
                status, headers, body = fetch(self.fight.server, path, Authorization=f"Bearer {token}")
                assert status == 200, body
                found[f"{whose} {extension}"] = [headers["Content-Disposition"], *body.decode().splitlines()]
        return found

    def _comparable(self, found):
        def without_id(answer):
            if isinstance(answer, list):
                return [*map(without_id, answer)]
            return answer | {"id": ""} if isinstance(answer, dict) else answer

        texts = {route: json.dumps(without_id(answer)) for route, answer in found.items()}
        if not self.gm.view["settings"]["published"]:
            assert [route for route in texts for id in self.secret_pictures if id in texts[route]] == []
        return {route: BY_CHANCE.sub("#", text.replace(self.fight.id, "#")) for route, text in texts.items()}


def requests_when_joined():
    """Every request about the fight that one has joined, so that a new one is tried as soon as it exists."""
    for kind in get_args(Question):
        names = {field.name: field.required for field in fields(kind) if field.name != "id"}
        if names.keys().isdisjoint({"key", "token"}) and kind.__struct_config__.tag != "catalogue":
            yield kind.__struct_config__.tag, {name: REQUIRED_FIELDS[name] for name in names if names[name]}


def _commands_naming(rules, id):
    for kind in get_args(CommonCommand | rule_set(rules).commands):
        verb, names = kind.__struct_config__.tag, kind.__struct_encode_fields__
        aim = {"target": "c1"} if "target" in names else {}
        if "actor" in names:
            yield {"do": verb, "actor": id, **aim}
        if "target" in names:
            yield {"do": verb, "actor": "c0", "target": id}
        if "with" in names:
            yield {"do": verb, "actor": "c0", "with": [id], **aim}
