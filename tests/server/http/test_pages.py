"""The browser's files: bundled, compressed, and cached by their content."""

import gzip
import re
import shutil

import pytest

from overbear_clients.cli.serve import WEB_FOLDER
from tests.support.embedded import whole_server
from tests.support.raw_client import fetch

PAGES = ["/", "/?from=chat", "/audit", "/f/abcdefghijklmnop?overlay"]


def bundles(server, page="/f/x"):
    """The paths of a page's stylesheets and scripts."""
    return re.findall(r'(?:href|src)="[./]*(static/[^"]+\.(?:css|js))"', fetch(server, page)[2].decode())


@pytest.mark.parametrize("path", PAGES)
def test_pages_have_one_content_type_and_a_strict_policy(server, path):
    status, headers, body = fetch(server, path)
    assert status == 200
    assert b"<html" in body
    assert headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
    (policy,) = headers.get_all("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", PAGES)
def test_a_page_has_one_stylesheet_and_one_script_which_are_kept_for_ever(server, path):
    served = [fetch(server, f"/{name}")[1] for name in bundles(server, path)]
    assert [headers.get_content_type() for headers in served] == ["text/css", "text/javascript"]
    assert all("immutable" in headers["Cache-Control"] for headers in served)


def test_a_file_is_compressed_for_whoever_accepts_that(server):
    path = f"/{bundles(server)[1]}"
    _, plain_headers, plain = fetch(server, path)
    _, headers, compressed = fetch(server, path, Accept_Encoding="gzip, deflate, br")
    assert (plain_headers["Content-Encoding"], headers["Content-Encoding"]) == (None, "gzip")
    assert plain_headers["Vary"] == headers["Vary"] == "Accept-Encoding"
    assert gzip.decompress(compressed) == plain
    assert len(compressed) < len(plain) / 3


@pytest.mark.parametrize("path", ["/f/x", "/static/icon.svg"])
def test_what_has_no_digest_in_its_name_is_asked_for_each_time_and_sent_if_changed(server, path):
    _, headers, body = fetch(server, path)
    tag = headers["ETag"]
    assert headers["Cache-Control"] == "no-cache"
    for held in (tag, tag.removeprefix("W/"), f'"other", {tag}'):
        status, again, nothing = fetch(server, path, If_None_Match=held)
        assert (status, nothing) == (304, b"")
        assert again["Content-Security-Policy"] == headers["Content-Security-Policy"]
    assert fetch(server, path, If_None_Match='"other"')[::2] == (200, body)


@pytest.mark.parametrize(
    "name",
    ["../cli/serve.py", "%2e%2e/cli/serve.py", "..%2f__init__.py", "..\\py.typed", "../web/icon.svg", "%00"],
)
def test_no_path_leads_out_of_the_static_folder(server, name):
    assert fetch(server, "/static/icon.svg")[0] == 200
    assert fetch(server, f"/static/{name}")[0] == 404


@pytest.mark.parametrize("name", ["table.js", "styles/base.css", "table.0123456789abcdef.js"])
def test_a_page_of_another_release_gets_none_of_our_code_and_keeps_no_refusal(server, name):
    status, headers, _ = fetch(server, f"/static/{name}")
    assert (status, headers["Cache-Control"]) == (404, "no-store")


def test_a_server_that_has_sent_no_page_has_the_files_of_its_release(server, tmp_path):
    with whole_server(shutil.copytree(WEB_FOLDER, tmp_path / "web", copy_function=shutil.copy)) as other:
        assert [fetch(other, f"/{name}")[0] for name in bundles(server)] == [200, 200]


def test_an_edit_shows_at_the_next_load_under_a_new_name(tmp_path):
    folder = shutil.copytree(WEB_FOLDER, tmp_path / "web")
    with whole_server(folder) as server:
        styles, script = bundles(server)
        with (folder / "ui" / "dom.js").open("a") as module:
            module.write("const freshlyWritten = 1;\n")
        (folder / "ui" / ".#dom.js").symlink_to("an editor's lock")
        same_styles, new_script = bundles(server)
        assert same_styles == styles
        assert b"freshlyWritten" in fetch(server, f"/{new_script}")[2]
        assert fetch(server, f"/{script}")[0] == 404
