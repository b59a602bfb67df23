"""Reading what earlier releases recorded."""

import gzip
import io
import json
from functools import cache
from pathlib import Path

from overbear_domain.analysis.audit.campaign_log import parts_of

RECORDINGS = Path(__file__).parent / "recordings"
CAMPAIGNS = Path(__file__).parent / "campaigns"
RELEASES = sorted(path.name for path in RECORDINGS.iterdir())
GMS_LOGS = sorted(RECORDINGS.glob("*/*.gm.jsonl*"))
EXPORTS = sorted([*RECORDINGS.glob("*/*.jsonl*"), *RECORDINGS.glob("*/*.html*")])


def name_of(path):
    return f"{path.parent.name}/{path.name}"


@cache
def content(path):
    return gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()


def lines(path):
    """A log as data: the header, then commit 1 at index 1."""
    return [json.loads(line) for line in content(path).splitlines()]


def log_of(release, fight, role):
    (path,) = (RECORDINGS / release).glob(f"{fight}.{role}.jsonl*")
    return path


def links_of(release):
    return json.loads((RECORDINGS / release / "links.json").read_text())


REPLAYS = [log for log in sorted(RECORDINGS.glob("*/*.jsonl*")) if b'"shown":true' in content(log)]
"""The logs that hold what each commit changed on their viewer's screen."""


def fights_of_campaigns():
    """The log of each fight in each golden campaign's exports."""
    files = (io.BytesIO(content(path)) for path in sorted(CAMPAIGNS.glob("*/*.jsonl.gz")))
    return [log for file in files for fight, log in parts_of(file) if fight]
