"""The .html export: one file that replays and verifies its fight, with no server."""

from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

import msgspec

from overbear_domain.analysis.audit.log import PAGE_CLOSING, PAGE_OPENING, log_lines, sum_of_shown
from overbear_domain.analysis.chances.graph import Chances
from overbear_domain.analysis.report.totals import report
from overbear_domain.rulesets.description import describe
from overbear_domain.seats import Viewer
from overbear_domain.timeline import Timeline
from overbear_server.files import bundle

_TOP = """\
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Overbear</title>
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
</head>
<body>
<div id="page">
<noscript>This replay needs JavaScript. `overbear replay` and `overbear audit` read it without.</noscript>
</div>
"""
_BOTTOM = """\
<script type="application/json" id="extras" data-sum="{sum}">{extras}</script>
<style>{styles}</style>
<script type="module">{script}</script>
</body>
</html>
"""


def page(
    timeline: Timeline, viewer: Viewer, web_folder: Path, chances: Chances | None = None
) -> Iterator[bytes]:
    script = bundle.script(web_folder, "replay/offline.js")
    styles = bundle.styles(web_folder, "replay/offline.css")
    policy = (
        f"default-src 'none'; script-src {bundle.policy_hash(script)}; "
        f"style-src {bundle.policy_hash(styles)}; img-src data:; base-uri 'none'; form-action 'none'"
    )
    icon = b64encode((web_folder / "icon.svg").read_bytes()).decode()
    yield _TOP.format(policy=policy, icon=icon).encode()
    yield f"{PAGE_OPENING}\n".encode()
    for line in log_lines(timeline, viewer, for_replay=True):
        yield _inert(line) + b"\n"
    yield f"{PAGE_CLOSING}\n".encode()
    fight = timeline.fight
    extras: dict[str, object] = {"ruleSet": describe(fight.rules), "report": report(timeline, viewer)}
    if chances and chances.points and chances.state != "working":
        extras["chances"] = chances
    written = _inert(msgspec.json.encode(extras))
    checksum = sum_of_shown(fight.hash, msgspec.Raw(written))
    yield _BOTTOM.format(sum=checksum, extras=written.decode(), styles=styles, script=script).encode()


def _inert(json: bytes) -> bytes:
    """The same JSON, with nothing in it that could end its element."""
    return json.replace(b"<", b"\\u003c")
