"""The browser's modules and styles as one script and one sheet.

It knows only the plain forms that our own code uses, and stops at any other.
"""

import json
import posixpath
import re
from base64 import b64encode
from graphlib import TopologicalSorter
from hashlib import sha256
from pathlib import Path

_IMPORT = re.compile(
    r'^import (?:\{(?P<names>[^}]*)\}|\* as (?P<whole>\w+)) from "(?P<path>\.[^"]+)";$', re.M
)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.M)
# A module that was fetched later could be of another release.
_OTHER_FORM = re.compile(r"^(?:import|export)\b.*|(?<![\w.#\"/])import(?:\(|\.meta).*", re.M)
# Only a comment that begins a line, since one further along might be part of a string.
_COMMENT = re.compile(r"^ *(?:/\*.*?\*/|//[^\n]*)\n?", re.M | re.S)
_INDENT = re.compile(r"^ +", re.M)
_STYLE_IMPORT = re.compile(r'^@import (?:url\()?"([^"]+)"\)?;$', re.M)


def script(folder: Path, entry: str) -> str:
    """Each module in a scope of its own, after those that it imports."""
    sources: dict[str, str] = {}
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in sources:
            sources[name] = _read(folder / name)
            imports[name] = [_beside(name, found["path"]) for found in _IMPORT.finditer(sources[name])]
            waiting += imports[name]
    scopes = [_scope(name, sources[name]) for name in TopologicalSorter(imports).static_order()]
    lean = _INDENT.sub("", "\n".join(["const modules = {};", *scopes]))
    # Either would end the element, or change how it ends, before the script does.
    return re.sub(r"<(?=/script|!--)", r"\\x3c", lean, flags=re.I)


def _scope(name: str, source: str) -> str:
    def binding(found: re.Match[str]) -> str:
        bound = found["whole"] or f"{{{found['names'].replace(' as ', ': ')}}}"
        return f"const {bound} = modules[{json.dumps(_beside(name, found['path']))}];"

    body = _EXPORT.sub("", _IMPORT.sub(binding, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name} cannot be bundled, for it has: {other[0]}")
    exported = ", ".join(_EXPORT.findall(source))
    return f"modules[{json.dumps(name)}] = (() => {{\n{body}return {{ {exported} }};\n}})();"


def styles(folder: Path, entry: str) -> str:
    source = _read(folder / entry)
    return _STYLE_IMPORT.sub(lambda found: styles(folder, _beside(entry, found[1])), source)


def policy_hash(inline: str) -> str:
    """How a Content-Security-Policy allows this inline script or sheet."""
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"


def _read(path: Path) -> str:
    return _COMMENT.sub("", path.read_text("utf-8"))


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
