"""Set Kappa Lab up in .venv on first use, then run it.

python run.py [Streamlit flags]     the app
python run.py test [pytest flags]   the tests
python run.py bench [names]         the benchmarks
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODULES = {"test": "pytest", "bench": "tests.benchmarks"}


def works() -> bool:
    """An environment breaks when the Python that it was made from is removed or upgraded."""
    try:
        return not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    except OSError:
        return False


def install(requirements: str) -> None:
    """Only when the lists have changed, so that later starts need no network."""
    if not works():
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    wanted = "".join(path.read_text() for path in sorted(ROOT.glob("requirements*.txt")))
    installed = VENV / requirements
    if not installed.exists() or installed.read_text() != wanted:
        print(f"Installing {requirements} into {VENV.name}. This happens once.", flush=True)
        subprocess.run([PYTHON, "-m", "pip", "install", "-qr", ROOT / requirements], check=True)
        installed.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Kappa Lab needs Python 3.11 or later.")
    if arguments and arguments[0] in MODULES:
        install("requirements-dev.txt")
        command = [MODULES[arguments[0]], *arguments[1:]]
    else:
        install("requirements.txt")
        command = ["streamlit", "run", "serve.py", *arguments]
    os.chdir(ROOT)
    if os.name != "nt":  # become the server, so that stopping this process stops it
        os.execv(PYTHON, [str(PYTHON), "-m", *command])
    return subprocess.call([PYTHON, "-m", *command])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
