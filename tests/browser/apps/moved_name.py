"""The app, as if Streamlit had renamed whatever the file in the first argument names."""

import re
import sys
from pathlib import Path

from streamlit.web.cli import main

from pages.kit import frame, internals

moved, source = Path(sys.argv.pop(1)), Path(internals.__file__).read_text(encoding="utf-8")
open_page = frame.open_page


def open_page_without_it(*arguments):
    exec(re.sub(rf"\b{moved.read_text()}\b", "renamed", source), vars(internals))
    open_page(*arguments)


frame.open_page = open_page_without_it
main()
