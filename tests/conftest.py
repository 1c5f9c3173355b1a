"""Fixtures for tests that drive the `minnow` program. They also put this folder on the import path."""
import pytest

from support import SHARED, need_emscripten
from support.browser import Chromium


@pytest.fixture
def shared():
    """The folder of public test files; a test that asks for it skips when it is absent."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def chromium():
    """One browser for all the tests of a file. See support/browser.py."""
    need_emscripten()
    with Chromium() as browser:
        yield browser
