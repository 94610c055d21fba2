import pytest
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.runtime.scriptrunner.script_cache import ScriptCache

compiled = ScriptCache().get_bytecode


@pytest.fixture(autouse=True)
def quick_start(monkeypatch):
    """Each AppTest would read every installed package's metadata, and compile its page again."""
    monkeypatch.setattr(ScriptCache, "get_bytecode", staticmethod(compiled))
    monkeypatch.setattr(
        BidiComponentManager, "discover_and_register_components", lambda *_, **__: 0
    )


@pytest.fixture(autouse=True)
def rooms_file(tmp_path, monkeypatch):
    """No test touches a real rooms file."""
    path = tmp_path / "rooms.sqlite3"
    monkeypatch.setenv("KAPPA_LAB_ROOMS", str(path))
    return path
