"""The `kappa-lab` command."""

import runpy
import sys
from pathlib import Path


def main() -> None:
    """Serve the app, passing any flags on to Streamlit."""
    package = Path(__file__).parent
    # A wheel carries the app inside the package; a checkout has it beside the package.
    home = package / "app" if (package / "app").is_dir() else package.parent
    sys.argv = ["streamlit", "run", str(home / "serve.py"), *sys.argv[1:]]
    runpy.run_module("streamlit", run_name="__main__")
