"""How a page gets its code: in few requests, all of one release, or not at all and saying so."""

import shutil
from collections import Counter

import pytest
from playwright.async_api import expect

from overbear_clients.cli.serve import WEB_FOLDER
from tests.support.embedded import whole_server
from tests.support.pages import START, TablePage, arrange, command, open_table

RELEASE = "[window.release, getComputedStyle(document.body).getPropertyValue('--release')]"


def mark_release(folder, name):
    for file, line in {
        "ui/dom.js": f'window.release = "{name}";',
        "styles/base.css": f"body {{ --release: {name}; }}",
    }.items():
        with (folder / file).open("a") as source:
            source.write(f"{line}\n")
    return folder


@pytest.fixture
def folder(tmp_path):
    return mark_release(shutil.copytree(WEB_FOLDER, tmp_path / "web"), "old")


@pytest.fixture
def site(folder):
    with whole_server(folder) as server:
        yield server


async def test_a_table_opens_in_few_requests_and_on_return_fetches_no_code(site, chromium):
    links = await arrange(site, START)
    table = await open_table(chromium, links.gm)
    fetched = "performance.getEntriesByType('resource').map(({name, transferSize}) => [name, transferSize])"
    assert 2 <= len(await table.page.evaluate(fetched)) <= 5
    await table.page.goto("about:blank")
    await table.page.goto(str(links.gm))
    await table.enter()
    assert [size for name, size in await table.page.evaluate(fetched) if ".svg" not in name] == [0, 0]


async def test_an_open_page_stays_whole_across_an_upgrade_and_reloads_into_the_new(site, folder, chromium):
    links = await arrange(site, START)
    table = await open_table(chromium, links.gm)
    mark_release(folder, "new")
    await command(links.gm, {"do": "say", "text": "Still here"})
    await expect(table.log).to_contain_text("Still here")
    assert await table.page.evaluate(RELEASE) == ["old", "old"]
    await table.page.reload()
    await table.enter()
    assert await table.page.evaluate(RELEASE) == ["new", "new"]


async def test_among_servers_of_two_releases_a_page_finds_the_files_of_its_own(site, tmp_path, chromium):
    links, page, asked = await arrange(site, START), await chromium.open(), Counter()

    async def balance(route):
        url = route.request.url
        asked[url] += 1
        server = other if asked[url] <= 2 else site
        await route.fulfill(response=await route.fetch(url=url.replace(site.url, server.url)))

    with whole_server(mark_release(shutil.copytree(WEB_FOLDER, tmp_path / "new"), "new")) as other:
        await page.route(lambda url: url.split("#")[0].endswith((".js", ".css")), balance)
        await page.goto(str(links.gm))
        await TablePage(page).enter()
        await expect(page.locator("body")).to_have_css("--release", "old")
    assert await page.evaluate(RELEASE) == ["old", "old"]
    assert list(asked.values()) == [3, 3]
    await expect(page.get_by_role("button", name="Try again")).to_have_count(0)


@pytest.mark.parametrize("extension", [".js", ".css"])
async def test_a_page_whose_file_does_not_come_says_so_and_can_be_tried_again(site, chromium, extension):
    links, page = await arrange(site, START), await chromium.open()
    await page.route(lambda url: url.split("#")[0].endswith(extension), lambda route: route.abort())
    await page.goto(str(links.gm))
    await expect(page.get_by_text("could not be loaded")).to_be_visible()
    await expect(page.get_by_text("Finding your table")).to_have_count(0)
    await page.unroute_all()
    await page.get_by_role("button", name="Try again").click()
    await expect(page.get_by_text("could not be loaded")).to_have_count(0)
    await TablePage(page).enter()


async def test_a_browser_that_cannot_read_the_script_says_so(site, folder, chromium):
    with (folder / "ui" / "dom.js").open("a") as module:
        module.write("syntax of the future\n")
    page = await chromium.open(f"{site.url}/f/any")
    await expect(page.get_by_role("alert")).to_contain_text("your browser is up to date")
    assert chromium.problems
    chromium.problems.clear()


async def test_a_script_that_is_long_in_coming_is_remarked_on_until_it_comes(site, chromium):
    links, page, held = await arrange(site, START), await chromium.open(), []
    await page.clock.install()
    await page.route(lambda url: url.endswith(".js"), lambda route: held.append(route))
    await page.goto(str(links.gm), wait_until="commit")
    await expect(page.get_by_text("Finding your table")).to_be_visible()
    await page.clock.fast_forward("01:00")
    await expect(page.get_by_role("alert")).to_contain_text("taking a long time")
    await held[0].continue_()
    await TablePage(page).enter()
    await expect(page.get_by_text("taking a long time")).to_have_count(0)
