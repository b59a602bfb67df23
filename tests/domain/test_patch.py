import copy

import jsonpatch
import pytest

from overbear_domain.patch import patched

VIEW = {"round": 1, "a/b": {"~": [1, 2, 3]}, "board": {"walls": []}}


@pytest.mark.parametrize(
    "operation",
    [
        {"op": "replace", "path": "/round", "value": None},
        {"op": "replace", "path": "/a~1b/~0", "value": [9]},
        {"op": "add", "path": "/~01", "value": 9},
        {"op": "remove", "path": "/board/walls"},
    ],
)
def test_a_patch_does_what_the_standard_says_and_spares_the_old_view(operation):
    before = copy.deepcopy(VIEW)
    assert patched(before, [operation]) == jsonpatch.apply_patch(VIEW, [operation])
    assert before == VIEW


def test_a_patch_for_another_view_is_noticed():
    with pytest.raises(LookupError):
        patched(VIEW, [{"op": "replace", "path": "/turn", "value": "foes"}])
