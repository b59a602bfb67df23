"""What the tests share: real programs to start and stop, and ready-made fights."""

import pytest

pytest.register_assert_rewrite("tests.support.example")
