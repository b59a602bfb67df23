"""Reading a line that begins with a slash."""

import pytest

from overbear_clients.terminal.chat import split_command, split_whisper
from overbear_clients.terminal.lookup import InputError
from tests.support.chat_lines import NAMES, ROLLS, WHISPERS


@pytest.mark.parametrize(("words", "meant"), WHISPERS.items())
def test_a_whisper_goes_to_the_longest_name_or_to_nobody(words, meant):
    if meant is None:
        with pytest.raises(InputError):
            split_whisper(words, NAMES)
    else:
        assert split_whisper(words, NAMES) == meant


def test_rolls_are_read_as_people_type_them():
    for line, (dice, secret) in ROLLS.items():
        assert split_command(line) == ("sr" if secret else "r", dice)
    assert split_command("half/half") is None
