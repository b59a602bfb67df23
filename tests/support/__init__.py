"""Real programs, started and stopped for the tests."""

import pytest

pytest.register_assert_rewrite("tests.support.example")
