"""Every private name of Streamlit's that the app uses.

Any release may move them. So each function returns whether it worked, and the page goes on if not.
"""

import asyncio
import gc
from collections.abc import Callable, Iterable
from contextvars import Context
from functools import partial, wraps
from typing import Any, ParamSpec

import streamlit as st

P = ParamSpec("P")
CHECKS = 20  # for a visitor's return, within the time that Streamlit allows for it


def _optional(function: Callable[P, bool]) -> Callable[P, bool]:
    @wraps(function)
    def attempt(*args: P.args, **kwargs: P.kwargs) -> bool:
        try:
            return function(*args, **kwargs)
        except (ImportError, AttributeError, TypeError):
            return False

    return attempt


def _context() -> Any:
    from streamlit.runtime.scriptrunner import get_script_run_ctx

    return get_script_run_ctx()


@_optional
def fragment_rerun_is_waiting() -> bool:
    """A fragment's rerun waits for the run in hand. Without this, slow work runs to its end."""
    requests = _context().script_requests
    return requests._state.name == "RERUN" and bool(requests._rerun_data.fragment_id_queue)


@_optional
def drop_fragments() -> bool:
    """Streamlit then ignores their reruns. Without this, it does so only once this run ends."""
    _context().fragment_storage.clear()
    return True


def _upload_remover() -> Callable[[str], None]:
    return partial(_context().uploaded_file_mgr.remove_file, _context().session_id)


@_optional
def free_uploads(files: Iterable[Any]) -> bool:
    """Streamlit would keep an uploader's files for as long as it keeps the session."""
    for file in files:
        _upload_remover()(file.file_id)
    return True


class _Eraser:
    """Closes this session once its visitor has gone. Making one looks up every name it needs."""

    def __init__(self) -> None:
        from streamlit.runtime import get_instance

        runtime, id = get_instance(), _context().session_id
        self.loop: asyncio.AbstractEventLoop = runtime._get_async_objs().eventloop
        self.is_connected = partial(runtime.is_active_session, id)
        self.close = partial(runtime.close_session, id)
        self.session: Any = runtime._session_mgr.get_session_info(id).session  # type: ignore[union-attr]
        self.pause = st.get_option("server.disconnectedSessionTTL") / CHECKS
        self.ways_to_empty()

    def ways_to_empty(self) -> list[Callable[[], None]]:
        """Streamlit's main loop holds on to the last session that it served, even a closed one."""
        session = self.session
        return [
            session._session_state.__init__,
            session._fragment_storage.clear,
            session._client_state.Clear,
            session._browser_queue.clear,
        ]

    def watch(self, absences: int = 0) -> None:
        """Runs on the event loop. Streamlit can close a session only until its TTL expires."""
        absences = 0 if self.is_connected() else absences + 1
        if absences < CHECKS - 2:
            self.loop.call_later(self.pause, self.watch, absences)
            return
        self.close()
        for empty in self.ways_to_empty():
            empty()
        self.loop.call_later(self.pause, gc.collect)


@_optional
def can_erase() -> bool:
    """Whether `free_uploads` and `erase_session_once_left` would work."""
    _upload_remover()
    _Eraser()
    return True


@_optional
def erase_session_once_left() -> bool:
    """Streamlit would keep a session that has ended until some other visitor leaves too."""
    eraser = _Eraser()
    eraser.loop.call_soon_threadsafe(eraser.watch, context=Context())
    return True
