"""Fixtures for tests that drive the `minnow` program. They also put this folder on the import path."""
import pytest

from support import SHARED


@pytest.fixture
def shared():
    """The folder of public test files; a test that asks for it skips when it is absent."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED
