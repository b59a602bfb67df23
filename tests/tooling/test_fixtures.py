"""The guards in the shared fixtures can fail. A broken one would pass every test that leans on it."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.support.browser import Chromium, accessibility_faults, watch
from tests.support.programs import ROOT, wait_until
from tests.support.serving import clean_environment

SKIPS = {
    "test": "import pytest\ndef test_it():\n    pytest.skip('no dice')",
    "module": "import pytest\npytest.skip('no dice', allow_module_level=True)",
}


def run_pytest(folder: Path, *flags: str) -> subprocess.CompletedProcess[str]:
    """As in CI, with this project's fixtures and hooks."""
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "tests.conftest", *flags],
        cwd=folder,
        env=clean_environment() | {"CI": "true", "PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


async def show(chromium: Chromium, html: str) -> None:
    page = await chromium.open()
    await page.route("**/*", lambda route: route.fulfill(content_type="text/html", body=html))
    await page.goto("http://127.0.0.1/")
    await expect(page.get_by_text("drawn")).to_be_visible()


async def test_a_script_error_and_a_breach_of_policy_fail_a_browser_test(shared_chromium: Chromium):
    with pytest.raises(pytest.fail.Exception) as failure:
        async with watch(shared_chromium.browser) as chromium:
            await show(chromium, "<script>throw new Error('fumble')</script>drawn")
            policy = """<meta http-equiv="Content-Security-Policy" content="default-src 'none'">"""
            await show(chromium, policy + "<script>1</script>drawn")
            await asyncio.to_thread(wait_until, lambda: len(chromium.problems) >= 2, "both reports")
    assert "fumble" in str(failure.value)
    assert "CSP: script-src" in str(failure.value)


async def test_an_unnamed_button_is_an_accessibility_fault(chromium: Chromium):
    page = await chromium.open(phone=True)
    await page.set_content("<button></button>")
    assert any(fault.startswith("button-name") for fault in await accessibility_faults(page))


@pytest.mark.slow
@pytest.mark.parametrize("skipped", SKIPS)
def test_a_skip_fails_the_run_in_ci(tmp_path: Path, skipped: str):
    (tmp_path / "test_skips.py").write_text(SKIPS[skipped])
    run = run_pytest(tmp_path)
    assert run.returncode != 0
    assert "Nothing may be skipped" in run.stdout


MIXED_SPEEDS = """
import pytest

@pytest.fixture
def own_server(serve): ...

def test_plain(server): ...
def test_by_fixture(own_server): ...
def test_in_a_browser(chromium): ...
def test_by_call(): overbear("rules")

@pytest.mark.parametrize("seed", [7, 8])
def test_seeded(seed): ...
"""


@pytest.mark.slow
def test_a_test_that_starts_a_large_program_or_takes_a_further_seed_is_slow(tmp_path: Path):
    (tmp_path / "test_mixed.py").write_text(MIXED_SPEEDS)
    listed = run_pytest(tmp_path, "--collect-only", "--quiet", "-m", "not slow").stdout
    assert re.findall(r"test_mixed.py::(.*)", listed) == ["test_plain", "test_seeded[7]"]
