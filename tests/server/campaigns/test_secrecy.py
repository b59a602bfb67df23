"""Nothing that a player or a spectator can get tells apart two campaigns that differ only in their secrets.

Each has as many secret commits as the other, since a sealed commit still takes a number.
"""

import json
from random import Random

import pytest

from overbear_domain.campaign.decide.dispatch import COMMANDS
from overbear_domain.rulesets.registry import RULE_SETS
from tests.support.campaign import ADA, BEA, ORC, token_of
from tests.support.twin_routes import BY_CHANCE, requests_when_joined


class Twin:
    def __init__(self, campaign, world):
        self.campaign, self.is_first, self.random = campaign, world == "a", Random(world)
        self.gm, self.begun = campaign.join("gm"), []
        self.clients = {"Jo": campaign.join("player", name="Jo"), "spectator": campaign.join("spectator")}
        self.gm.do("add", combatants=[each | {"note": self.word()} for each in (ADA, BEA)])
        self.gm.do("assign", actor="ada", seat="p1")

    def word(self):
        return "".join(self.random.choices("hijklmnopqrstuvwxyz", k=self.random.randint(5, 40)))

    def foe(self, rules, **fields):
        sheet = {"hp": self.random.randint(5, 60), "note": self.word()}
        own = {"hex": {"weight": self.random.randint(90, 400)}, "brawl": {"ac": self.random.randint(0, 9)}}
        return ORC | sheet | own.get(rules, {}) | fields

    def keep_secrets(self):
        """Six commits, of other kinds in each world."""
        campaign, gm = self.campaign, self.gm
        if self.is_first:
            crowded = campaign.prepare("brawl", name=self.word(), combatants=[ORC] * 499)
            assert gm.refusal("command", command={"do": "begin", "fight": crowded}) == "illegal"
            campaign.join("gm", crowded).must("delete")
            gm.until(lambda _: crowded not in gm.view["prepared"])
            campaign.prepare("shove", name=self.word())
            gm.do("edit", actor="ada", set={"note": self.word()})
        else:
            for name in ("Caves", self.word(), self.word()):
                gm.do("keep_bestiary", name=name, combatants=[self.foe("hex", name=self.word())])
            gm.do("drop_bestiary", name=name)
            gm.do("edit", actor="bea", set={"note": None})
            gm.do("edit", actor="bea", set={"note": self.word()})

    def begin(self, rules):
        """Against an orc whose sheet is closed, and hidden foes: one that will outlast him, or three."""
        places = [{"at": f"0{number}09"} if rules == "hex" else {} for number in (1, 3, 5, 7)]
        lurkers = [
            self.foe(rules, name=self.word(), hidden=True, **places[number])
            for number in range(1, 2 if self.is_first else 4)
        ]
        foes = [self.foe(rules, **places[0]), *lurkers]
        self.begun.append(fight := self.campaign.prepare(rules, name=self.word(), combatants=foes))
        self.table = self.campaign.join("gm", fight)
        self.table.do("configure", name=f"Fight {len(self.begun)}")
        self.gm.do("begin", fight=fight, party=["ada"])
        self.gm.do("send_in", actors=["bea"])
        self.table.do("start", order=["party", "foes"])

    def finish(self):
        table = self.table
        table.do("damage", actor="ada", amount=2)
        table.do("edit", actor="bea", set={"note": self.word()})
        lurker = next(id for id, each in table.view["combatants"].items() if each["hidden"])
        table.do("damage", actor=lurker, amount=1 if self.is_first else 99)
        table.do("damage", actor="orc", amount=99)
        table.do("finish")

    def everything(self):
        campaign, found = self.campaign, {}
        for who, client in self.clients.items():
            seq, token = client.must("view")["seq"], token_of(client)
            found[f"{who}: updates"] = [each for each in client.received if each["type"] == "update"]
            found[f"{who}: history"] = client.history()
            found[f"{who}: past views"] = [client.ask("view", at=at) for at in range(seq + 2)]
            found[f"{who}: the GM's eyes"] = [
                client.ask(request, after=0, **{"as": "gm"}) for request in ("view", "history")
            ]
            for type, given in requests_when_joined():
                # A player's links are his own token, and its QR code.
                found[f"{who}: {type}"] = client.ask(type, **given) | {"tokens": "", "qr": ""}
            with campaign.connect() as newcomer:
                for request in ("invitation", "join"):
                    answer = newcomer.ask(request, campaign=campaign.id, token=token)
                    found[f"{who}: {request}"] = answer | {"token": "", "presence": ""}
            found[f"{who}: export"] = campaign.export(token).decode().splitlines()
        found["the GM's public export"] = campaign.export("gm", "?as=spectator").decode().splitlines()
        return self._comparable(found | self._refusals())

    def _refusals(self):
        """Jo names the GM's secrets in every command, as if he had guessed them."""
        fight = next(iter(self.gm.view["prepared"]), "a" * 16)
        guesses = [{"fight": fight}, {"name": "Caves"}, {"actor": "ada", "set": {"note": ""}}]
        return {
            f"{verb} {number}": self.clients["Jo"].refusal("command", command={"do": verb, **guess})
            for verb in COMMANDS
            for number, guess in enumerate(guesses)
        }

    def _comparable(self, found):
        def without_id(answer):
            if isinstance(answer, list):
                return [*map(without_id, answer)]
            return answer | {"id": ""} if isinstance(answer, dict) else answer

        texts = {route: json.dumps(without_id(answer)) for route, answer in found.items()}
        for number, id in enumerate([self.campaign.id, *self.begun]):
            texts = {route: text.replace(id, f"stream {number}") for route, text in texts.items()}
        return {route: BY_CHANCE.sub("#", text) for route, text in texts.items()}


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULE_SETS)
def test_two_campaigns_that_differ_only_in_secrets_look_the_same_by_every_route(
    server, create_campaign, rules
):
    one, other = twins = [Twin(create_campaign(server), world) for world in "ab"]
    for step in (Twin.keep_secrets, lambda twin: twin.begin(rules), Twin.finish):
        for twin in twins:
            step(twin)
        ours, theirs = one.everything(), other.everything()
        for route in ours:
            assert ours[route].split(",") == theirs[route].split(","), route
    view = one.clients["Jo"].view
    assert (view["fights"][one.begun[0]]["victor"], view["party"]["ada"]["record"]["won"]) == ("party", 1)
    assert [one.gm.view["prepared"] != {}, other.gm.view["bestiaries"] != {}] == [True, True]
