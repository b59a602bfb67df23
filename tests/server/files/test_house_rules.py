import tomllib

import pytest

from overbear_server.files.house_rules import read_house_rules

TEXT = 'dead_at = -5\npunch = "coup de grâce"\n'
FILES = {
    **{encoding: TEXT.encode(encoding) for encoding in ["utf-8", "utf-8-sig", "utf-16", "cp1252"]},
    "lines ending in CR": TEXT.replace("\n", "\r").encode(),
    "in a code fence": f"```toml\n{TEXT}```\n".encode(),
    "no-break spaces": TEXT.replace(" = ", "\xa0=\xa0").encode(),
}


@pytest.mark.parametrize("form", FILES)
def test_every_form_reads_as_the_clean_file_does(form):
    assert tomllib.loads(read_house_rules(FILES[form])) == {"dead_at": -5, "punch": "coup de grâce"}
