"""Proof links, as their page follows them."""

from tests.support.raw_client import fetch


def token_in(path):
    return path.partition("#")[2].partition(".")[0]


def fetch_proof(server, path):
    """The status and the body."""
    address = f"/{path.partition('#')[0]}.jsonl"
    status, _, body = fetch(server, address, Authorization=f"Bearer {token_in(path)}")
    return status, body


def verdict(page):
    return page.get_by_label("Verdict")


def part(page, name):
    return page.get_by_role("region", name=name, exact=True)
