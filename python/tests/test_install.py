"""Installs with pip, and checks the types that are shipped."""

import ast
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from support import BUILD, ROOT, program, write_obj

import inertia
from inertia import _core


def run(*words, cwd=None, **environment):
    done = subprocess.run(
        words, cwd=cwd, env={**os.environ, **environment}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a new repository, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("cmake", "lib", "python"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*cache*"))
    for name in ("CMakeLists.txt", "pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        run(*git, *words, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def pip(tmp_path_factory):
    """Offline, and with the same command lines as `build`, so that ccache has every object."""
    if not os.environ.get("INERTIA_BACKEND"):
        pytest.skip("needs scikit-build-core, which ./dev pytest installs with micromamba")
    backend = next(
        Path(os.environ["INERTIA_BACKEND"]).glob("lib/*/site-packages/scikit_build_core")
    )
    same = "CMAKE_CXX_COMPILER|CMAKE_CXX_COMPILER_LAUNCHER|INERTIA_WARNINGS_AS_ERRORS"
    cached = re.findall(rf"^({same}):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M)
    environment = {
        "PYTHONPATH": str(backend.parent),
        "CMAKE_ARGS": " ".join(f"-D{name}={value}" for name, value in cached),
        "SKBUILD_BUILD_DIR": "build",
        "TMPDIR": str(tmp_path_factory.mktemp("pip")),
        "CCACHE_BASEDIR": str(tmp_path_factory.getbasetemp()),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    return lambda *words: run(sys.executable, "-m", "pip", *words, *offline, **environment)


def assert_works_from(site):
    (site / "numpy").symlink_to(Path(np.__file__).parent)
    code = "import inertia; print(inertia.__file__); print(inertia.analyze('brick.obj').to_json())"
    expected = program(write_obj("brick.obj"), "--format", "json").stdout.decode()
    printed = run(sys.executable, "-c", code, PYTHONPATH=str(site))
    assert printed == f"{site / 'inertia' / '__init__.py'}\n{expected}\n"
    step = ROOT / "examples/pendulum.step"
    code = f"import inertia; print(inertia.analyze({str(step)!r}).true_surfaces)"
    assert run(sys.executable, "-c", code, PYTHONPATH=str(site)) == "True\n"
    version = run(sys.executable, "-m", "inertia.cluster", "--version", PYTHONPATH=str(site))
    assert version.encode() == program("--version").stdout


def test_a_wheel(pip, repository, tmp_path):
    pip("wheel", repository, "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob(f"inertia-{inertia.__version__}-*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {"inertia/py.typed", "inertia/_core.pyi"} <= set(names)
    assert all(name.startswith("inertia") for name in names)
    pip("install", wheel, "--target", tmp_path / "site")
    assert_works_from(tmp_path / "site")


def test_a_git_url(pip, repository, tmp_path):
    pip("install", f"git+{repository.as_uri()}", "--target", tmp_path / "site")
    assert_works_from(tmp_path / "site")


def test_the_stub_agrees_with_the_module():
    """pybind11 hides signatures from stubtest, but writes them in the docstrings."""

    def public(names):
        return {name for name in names if not name.startswith("_")}

    def check(body, owner):
        stated = set()
        for node in body:
            if isinstance(node, ast.AnnAssign):
                stated.add(node.target.id)
            elif isinstance(node, ast.ClassDef):
                stated.add(node.name)
                check(node.body, getattr(owner, node.name))
            elif isinstance(node, ast.FunctionDef):
                stated.add(node.name)
                member = getattr(owner, node.name)
                assert isinstance(member, property) == bool(node.decorator_list), node.name
                if not node.decorator_list and "*args" not in member.__doc__:
                    check_arguments(node, member.__doc__.splitlines()[0])
        assert public(stated) == public(vars(owner))

    def check_arguments(node, signature):
        given = node.args
        unnamed = [a for a in given.posonlyargs if a.arg != "self"]
        named = [a.arg for a in given.args + given.kwonlyargs if a.arg != "self"]
        real = [name for name in re.findall(r"(\w+): ", signature) if name != "self"]
        assert real == [f"arg{i}" for i in range(len(unnamed))] + named, signature
        assert signature.count(" = ") == len(given.defaults) + len(given.kw_defaults), signature

    check(ast.parse(Path(_core.__file__).with_name("_core.pyi").read_text()).body, _core)


def test_a_type_checker_sees_the_types(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "inertia").symlink_to(Path(inertia.__file__).parent)
    Path("user.py").write_text(
        "import inertia\n"
        "result = inertia.analyze([[0, 0, 0]], [[0, 0, 0], [0, 0, 0, 0]], scale=2, density=3)\n"
        "energy: float = inertia.RigidBody(result.properties, velocity=[1, 0, 0]).kinetic_energy\n"
        "shape: tuple[int, ...] = inertia.analyze('a.obj').inertia.shape\n"
        "result.masss  # type: ignore[attr-defined]\n"
        "inertia.analyze('a.obj', material=7850)  # type: ignore[call-overload]\n"
    )
    assert "Success" in run("mypy", "--strict", "user.py", PYTHONPATH=str(tmp_path / "site"))
