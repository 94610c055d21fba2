"""The shape of the project: its imports, its caches, its wheel and its manual."""

import ast
import doctest
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from graphlib import TopologicalSorter
from importlib.metadata import version
from pathlib import Path

import pytest

import kappa_core as kc
import run

ROOT = Path(__file__).parents[1]
CORE = list(ROOT.glob("kappa_core/**/*.py"))
PARTS = list(ROOT.glob("pages/*/**/*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(ROOT).parts[: -node.level] if node.level else ()
            module = ".".join(filter(None, [*package, node.module]))
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def package_of(module):
    first, *rest = module.split(".")
    return rest[0] if first == "pages" and rest else first


# Each may import only those before it.
LAYERS = [
    "kappa_core",
    "kit",
    "charts",
    "scripts",
    "course",
    "practice",
    "study",
    "rooms",
    "lessons",
    "routes",
]


def test_imports_run_from_pages_to_features_to_the_kit_to_the_core():
    in_core = {package_of(name) for path in CORE for name in imports(path)}
    assert not in_core & {"streamlit", "altair", "pages", "streamlit_app", *LAYERS[1:]}
    for path in PARTS:
        later = LAYERS[LAYERS.index(path.relative_to(ROOT).parts[1]) + 1 :]
        assert not {package_of(name) for name in imports(path)} & set(later), path


def test_no_module_imports_itself_through_others():
    paths = [path for path in [*CORE, *PARTS] if path.stem != "__init__"]
    needs = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): set(imports(path)) for path in paths
    }
    assert set(TopologicalSorter(needs).static_order()) >= set(needs)


def is_public(name):
    """In the `__all__` of the package or its reader, or in a module meant for the lessons."""
    match name.split(".")[1:]:
        case [] | ["formulas" | "simulation", *_]:
            return "._" not in name
        case ["reading", *rest]:
            return rest in ([], *([public] for public in kc.reading.__all__))
        case [first, *rest]:
            return first in kc.__all__ and not rest


def test_pages_use_only_the_public_names_of_the_core():
    for path in [*PARTS, *ROOT.glob("pages/*.py"), ROOT / "streamlit_app.py"]:
        used = {name for name in imports(path) if package_of(name) == "kappa_core"}
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == "kc":
                used.add(f"kappa_core.{node.attr}")
        assert [name for name in used if not is_public(name)] == [], path


def test_only_internals_knows_streamlits_insides_and_only_the_frame_makes_a_fragment():
    for path in [*PARTS, *ROOT.glob("pages/*.py"), *ROOT.glob("*.py")]:
        source = path.read_text(encoding="utf-8")
        inside = [name for name in imports(path) if name.startswith("streamlit.")]
        inside += re.findall(r"\bst\.(?:_|runtime|delta_generator|download_button)", source)
        assert bool(inside) == (path.name == "internals.py"), path
        assert ("st.fragment" in source) == (path.name == "frame.py"), path


def test_streamlit_is_held_to_the_minor_version_that_is_tested():
    major, minor, _ = version("streamlit").split(".")
    held = f"streamlit[performance]>={major}.{minor},<{major}.{int(minor) + 1}"
    assert held in (ROOT / "requirements.txt").read_text(encoding="utf-8").split()


@pytest.mark.skipif(sys.platform == "win32", reason="Its stand-in for Python is a shell script.")
def test_run_makes_its_environment_again_when_its_python_has_gone(tmp_path, monkeypatch):
    def create(folder, clear, **options):
        if clear:
            shutil.rmtree(folder)
        python.parent.mkdir(parents=True)
        python.write_text(f'#!/bin/sh\necho "$@" >> {tmp_path}/calls')
        python.chmod(0o755)

    (python := tmp_path / "venv/bin/python").parent.mkdir(parents=True)
    python.symlink_to(tmp_path / "gone")
    monkeypatch.setattr(run, "VENV", tmp_path / "venv")
    monkeypatch.setattr(run, "PYTHON", python)
    monkeypatch.setattr(run.venv, "create", create)
    for _ in range(2):
        run.install("requirements.txt")
    assert (tmp_path / "calls").read_text().count("pip install") == 1


def test_every_cache_is_bounded():
    source = "\n".join(
        path.read_text(encoding="utf-8") for path in [*CORE, *PARTS, *ROOT.glob("pages/*.py")]
    )
    assert not re.search(r"maxsize=None|st\.cache_|@cache\ndef \w+\(\w|[ =]cache\(", source)


@pytest.mark.parametrize("page", ["README.md", "docs/kappa_core.md"])
def test_the_manuals_examples_run(page):
    examples = (ROOT / page).read_text(encoding="utf-8").replace("```", "\n")
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, True)


def test_the_wheel_holds_one_package_with_the_app_inside(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.split("/")[0] for name in names if ".dist-info" not in name} == {"kappa_core"}
    for needed in (
        "serve.py",
        ".streamlit/config.toml",
        "pages/01_chance.py",
        "data/examples/wide.csv",
    ):
        assert f"kappa_core/app/{needed}" in names
    assert not [name for name in names if "__pycache__" in name]


def test_the_core_loads_without_the_slow_libraries():
    check = "import sys, kappa_core; print({'streamlit', 'altair', 'scipy'} & set(sys.modules))"
    assert (
        subprocess.check_output([sys.executable, "-c", check], cwd=ROOT, text=True).strip()
        == "set()"
    )


def test_no_two_types_share_a_name():
    names = Counter(
        node.name.lstrip("_")
        for folder in ("kappa_core", "pages")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef)
    )
    assert [name for name, n in names.items() if n > 1] == []
