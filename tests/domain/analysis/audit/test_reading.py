"""Files as they arrive."""

import json

import pytest

from overbear_domain.analysis.audit import reading
from overbear_domain.analysis.audit.verdict import Unreadable
from tests.support.sample_fight import audited, exported, finished_fight, lines_of


@pytest.mark.parametrize("extension", ["jsonl", "html"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n"])
def test_an_export_that_went_through_windows_still_verifies(extension, encoding, line_end):
    text = exported(finished_fight(), extension).decode().replace("\n", line_end) + line_end
    verdict = audited(text.encode(encoding))
    assert (verdict.fault, verdict.head) == (None, finished_fight().fight.hash)


def test_spacing_escapes_and_the_order_of_keys_do_not_matter():
    lines = [
        json.dumps(line, sort_keys=True, separators=(" , ", " : ")) for line in lines_of(finished_fight())
    ]
    assert audited("\n".join(lines)).fault is None


def test_another_encoding_is_named_as_the_likely_cause():
    text = exported(finished_fight(), "jsonl").decode()
    assert "another encoding" in audited(text.encode("cp1252", "replace")).fault.problem


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\n \n",
        b"name,hp\nAna,3\n",
        b'{"name": "Ana"}\n',
        b"[]",
        b"<html></html>",
        b"\x89PNG\r\n\x00\xff",
        b"\xff\xfe\x00",
        b"[" * 100_000,
    ],
    ids=range(9),
)
def test_what_is_no_log_is_unreadable(content):
    with pytest.raises(Unreadable):
        audited(content)


def test_a_later_format_asks_for_a_later_release():
    lines = lines_of(finished_fight())
    lines[0]["format"] = lines[1]["open"]["header"]["format"] = 2
    with pytest.raises(Unreadable, match=r"needs a later release of Overbear\. Commit 1 has format 2"):
        audited(lines)


@pytest.mark.parametrize("limit", ["LINE_LENGTH", "LINES"])
def test_reading_is_bounded(monkeypatch, limit):
    monkeypatch.setattr(reading, limit, 10)
    with pytest.raises(Unreadable, match=r"which no (log|fight) has"):
        audited(lines_of(finished_fight()))
