"""The vectors of docs/audit.md. The browser's verifier is held to the same ones."""

import json
from functools import reduce

import msgspec

from overbear_domain.analysis.audit.log import sum_of_shown
from overbear_domain.dice.chain import Draw, Draws, digest, face
from overbear_domain.log.hash_chain import canonical, hash_of, seal_of
from overbear_domain.log.witnessing import Witnessed, command_hash, digest_of
from tests.support.forgeries import VECTORS


def test_digests():
    assert [digest(each["text"]) for each in VECTORS["sha256"]] == [
        each["digest"] for each in VECTORS["sha256"]
    ]


def test_the_canonical_form():
    for each in VECTORS["canonical"]:
        assert canonical(json.loads(each["json"])).decode() == each["canonical"]


def test_seeds():
    fight, end, link, veil = VECTORS["chain"].values()
    stirred = reduce(Draws.stirred, VECTORS["running"]["ids"], Draws(last=end))
    assert (digest(link), stirred.running) == (end, VECTORS["running"]["hash"])
    assert [each["seed"] for each in VECTORS["dice"]] == [
        Draws().open_seed(fight, Draw(1, link)),
        stirred.open_seed(fight, Draw(2, link)),
        stirred.secret_seed(fight, veil),
    ]


def test_faces():
    for each in VECTORS["dice"]:
        for index, (sides, due) in enumerate(each["dice"]):
            assert face(each["seed"], index, sides) == due


def test_a_commits_hashes():
    commit = VECTORS["commit"]
    assert seal_of(commit["closed"]) == commit["seal"]
    assert hash_of(commit["seq"], commit["prev"], commit["open"], commit["seal"]) == commit["hash"]
    assert sum_of_shown(commit["hash"], commit["shown"]) == commit["sum"]


def test_a_witnessed_roll():
    seq, prev, closed, data, seed = VECTORS["witnessed"].values()
    witnessed, chain = msgspec.convert(data, Witnessed), VECTORS["chain"]
    assert command_hash(**closed) == witnessed.command
    due = digest_of(seq, prev, closed["seat"], closed["id"], witnessed.command, witnessed.witnesses)
    assert due == witnessed.digest
    stirred = Draws().stirred(closed["id"]).stirred(witnessed.entropy)
    assert stirred.open_seed(chain["fight"], Draw(1, chain["link"])) == seed
