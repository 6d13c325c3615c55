import asyncio
import inspect

import pytest

import tui.app

# Only ends a test that would hang. A loaded machine must never reach it.
PATIENCE_SECONDS = 600


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs `async def` tests."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    wanted = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    asyncio.run(asyncio.wait_for(test(**wanted), PATIENCE_SECONDS))
    return True


@pytest.fixture(autouse=True)
def in_colour(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def lasting_notes(monkeypatch):
    """On a slow machine a note would be gone before the test had looked."""
    monkeypatch.setattr(tui.app, "NOTE_SECONDS", PATIENCE_SECONDS)
    monkeypatch.setattr(tui.app, "COMPLAINT_SECONDS", PATIENCE_SECONDS)
