import pytest
from streamlit.components.v2.component_manager import BidiComponentManager


@pytest.fixture(autouse=True)
def no_search_for_components(monkeypatch):
    """Each AppTest would read every installed package's metadata, which is most of its time."""
    monkeypatch.setattr(BidiComponentManager, "discover_and_register_components", lambda *_, **__: 0)


@pytest.fixture(autouse=True)
def rooms_file(tmp_path, monkeypatch):
    """No test touches a real rooms file."""
    path = tmp_path / "rooms.sqlite3"
    monkeypatch.setenv("KAPPA_LAB_ROOMS", str(path))
    return path
