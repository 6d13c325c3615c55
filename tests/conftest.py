import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated_user(tmp_path, monkeypatch):
    monkeypatch.setenv("MLEQUIZ_HOME", str(tmp_path / "mlequiz-home"))
    monkeypatch.setenv("MLEQUIZ_DEBUG", "1")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
