import pytest

pytest.register_assert_rewrite("tests.suite", "tests.games")
