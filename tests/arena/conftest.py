import pytest


@pytest.fixture(autouse=True)
def _scratch(in_an_empty_folder):
    pass
