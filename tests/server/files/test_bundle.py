import pytest

from overbear_server.files import bundle


def bundled(folder, source):
    (folder / "entry.js").write_text(source)
    return bundle.script(folder, "entry.js")


@pytest.mark.parametrize(
    "form",
    ["export default 1;", 'import "./other.js";', 'await import("./other.js");', "f(import.meta.url);"],
)
def test_the_bundler_stops_at_a_form_that_it_does_not_know(tmp_path, form):
    with pytest.raises(ValueError, match=r"entry\.js cannot be bundled, for it has: (import|export default)"):
        bundled(tmp_path, f"{form}\n")


def test_comments_are_left_out_but_not_what_only_looks_like_one(tmp_path):
    script = bundled(tmp_path, '/**\n * @type {import("./a.js").A}\n */\nconst types = ["image/*", "*/*"];\n')
    assert "@type" not in script
    assert 'const types = ["image/*", "*/*"];' in script


def test_line_comments_and_indentation_are_left_out(tmp_path):
    script = bundled(tmp_path, '{\n  // Why.\n  go("https://example.org/a  b");\n}\n')
    assert '{\ngo("https://example.org/a  b");\n}' in script
