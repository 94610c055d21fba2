"""The app as `python run.py` and `kappa-lab` serve it, with Streamlit's scripts compressed.

Community Cloud runs streamlit_app.py itself.
"""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from pages.kit.compression import CompressedAssets

app = st.App(
    Path(__file__).with_name("streamlit_app.py"), middleware=[Middleware(CompressedAssets)]
)
