"""Pictures go with their fight into exports, imports and backups, and no further than it may."""

import json
from base64 import b64decode, b64encode
from io import BytesIO

import pytest

from overbear_clients import Refused, download, upload
from overbear_domain.analysis.audit.auditor import audit
from overbear_domain.log.pictures import id_of_text
from tests.manual import verifier
from tests.support import pictures
from tests.support.command_line import overbear
from tests.support.pictures import flag, noise, picture_in, saved
from tests.support.raw_client import fetch, start_skirmish


def illustrate(fight):
    """By name, the ids of a map, a portrait in view, a hidden one's, and one that is never used."""
    gm = fight.join("gm")
    start_skirmish(gm)
    contents = {"map": saved(noise(700)), "face": None, "spy": None, "unused": None}
    ids = {name: pictures.upload(fight, content)["image"] for name, content in contents.items()}
    gm.do("map", image=ids["map"])
    gm.do("edit", actor="ada", set={"image": ids["face"]})
    gm.do("edit", actor="orc", set={"hidden": True})
    gm.do("edit", actor="orc", set={"image": ids["spy"]})
    return ids


def export(fight, role, ending):
    path = f"/f/{fight.id}/export.{ending}"
    return fetch(fight.server, path, Authorization=f"Bearer {fight.tokens[role]}")[2]


def import_file(fight, content):
    host, key = fight.connect(), fight.server.host_key
    for offset in range(0, len(content), 700_000):
        host.must("upload", key=key, offset=offset, data=b64encode(content[offset:][:700_000]).decode())
    return host.ask("import", key=key)


def test_a_copy_carries_the_pictures_that_its_reader_may_see_and_passes_its_audit(fight):
    ids = illustrate(fight)
    for role, ending, names in [
        ("gm", "jsonl", {"map", "face", "spy"}),
        ("gm", "html", {"map", "face", "spy"}),
        ("player", "html", {"map", "face"}),
        ("gm", "html?as=spectator", {"map", "face"}),
        ("spectator", "jsonl", set()),
        ("gm", "jsonl?pictures=no", set()),
    ]:
        content = export(fight, role, ending)
        verifier.verify(lines := verifier.read(content))
        assert audit(BytesIO(content)).fault is None
        carried = {line["image"]: b64decode(line["full"]) for line in lines if "image" in line}
        assert carried == {ids[name]: picture_in(fight.server, fight.id, ids[name]) for name in names}
    assert export(fight, "gm", "html").endswith(b"</html>\n")


@pytest.mark.parametrize("extension", ["jsonl", "html"])
def test_an_import_has_the_same_pictures_under_the_same_ids(fight, extension):
    ids = illustrate(fight)
    made = import_file(fight, export(fight, "gm", extension))
    for name, id in ids.items():
        original = None if name == "unused" else picture_in(fight.server, fight.id, id)
        assert picture_in(fight.server, made["fight"], id) == original


def test_an_altered_picture_fails_the_log_a_missing_one_does_not_and_only_ours_are_imported(fight):
    illustrate(fight)
    *rest, last = export(fight, "gm", "jsonl").splitlines(keepends=True)
    log, picture = b"".join(rest), json.loads(last)
    swapped = log + json.dumps(picture | {"full": b64encode(saved(noise(9), "WEBP")).decode()}).encode()
    for content in (swapped, log + last[:-99]):
        assert "picture that was altered" in import_file(fight, content)["message"]
    with pytest.raises(verifier.Fault):
        verifier.verify(verifier.read(swapped))
    assert picture_in(fight.server, import_file(fight, log)["fight"], picture["image"]) is None

    page = b64encode(b"<script>alert(1)</script>").decode()
    forged = picture | {"small": page, "full": page, "image": id_of_text(picture["salt"], page, page)}
    assert "no Overbear wrote" in import_file(fight, log + json.dumps(forged).encode())["message"]


def test_a_backup_takes_them_from_sqlite_to_redis_where_every_server_has_them(
    serve, redis_server, create_fight, tmp_path
):
    old, file = serve(store="sqlite"), tmp_path / "fights.backup"
    fight, deleted = create_fight(old), create_fight(old)
    contents = {id: picture_in(old, fight.id, id) for id in illustrate(fight).values()}
    set_aside = pictures.upload(deleted)["image"]
    deleted.join("gm").must("delete")
    assert overbear("backup", file, "--data-dir", old.data_dir).returncode == 0

    new = serve(redis_url=redis_server.url)
    assert (
        overbear("restore", file, "--redis-url", redis_server.url, "--data-dir", new.data_dir).returncode == 0
    )
    assert {id: picture_in(new, fight.id, id) for id in contents} == contents
    assert picture_in(new, deleted.id, set_aside) is None
    fight.connect(new).must("undelete", key=new.host_key, fight=deleted.id)
    assert picture_in(new, deleted.id, set_aside)


async def test_the_python_client_uploads(fight):
    link = f"{fight.server.url}/f/{fight.id}#{fight.tokens['gm']}"
    made = await upload(link, saved(flag(1536, 768)), portrait=True)
    assert made["width"] == 768
    fight.join("gm").do("map", image=made["image"])
    assert made["image"] == json.loads((await download(link)).splitlines()[-1])["image"]
    with pytest.raises(Refused, match="not a picture"):
        await upload(link, b"Dear players")
