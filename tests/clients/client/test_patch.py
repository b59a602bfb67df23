import copy

import jsonpatch
import pytest

from overbear_clients.client.patch import apply_patch

VIEW = {"round": 1, "a/b": {"~": [1, 2, 3]}, "board": {"walls": []}}


@pytest.mark.parametrize(
    "operation",
    [
        {"op": "replace", "path": "/round", "value": None},
        {"op": "replace", "path": "/a~1b/~0/1", "value": 9},
        {"op": "replace", "path": "", "value": {}},
        {"op": "add", "path": "/a~1b/~0/1", "value": 9},
        {"op": "add", "path": "/a~1b/~0/-", "value": 9},
        {"op": "add", "path": "/~01", "value": 9},
        {"op": "remove", "path": "/a~1b/~0/0"},
        {"op": "remove", "path": "/board/walls"},
    ],
)
def test_a_patch_does_what_the_standard_says_and_spares_the_old_view(operation):
    before = copy.deepcopy(VIEW)
    assert apply_patch(before, [operation]) == jsonpatch.apply_patch(VIEW, [operation])
    assert before == VIEW


def test_a_patch_for_another_view_is_noticed():
    with pytest.raises(LookupError):
        apply_patch(VIEW, [{"op": "replace", "path": "/turn", "value": "foes"}])
