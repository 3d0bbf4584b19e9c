import pytest

from benchmarks import workspace


@pytest.fixture
def small(monkeypatch, tmp_path):
    """The name of a small generated collection in an empty work folder."""
    monkeypatch.setattr(workspace, "WORK", tmp_path)
    monkeypatch.setitem(workspace.GENERATED, "small", 1500)
    return "small"
