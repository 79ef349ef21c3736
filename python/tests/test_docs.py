"""The examples of today's manual run, and it lists every option. C++ is in tests/docs."""

import inspect
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from support import BUILD, ROOT, blocks, copy_inputs, program, run_python_examples

import inertia
from inertia import _core

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIALS = ROOT / "docs" / "tutorials.md"
OPTIONS = [name for name, _ in _core.option_kinds()]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples(page):
    run_python_examples(page, ROOT)


def commands():
    """The lines that run the program alone, without a pipe or a redirection."""
    for page in (p for p in PAGES if p != TUTORIALS):
        for line in "".join(blocks(page, "sh|console")).splitlines():
            found = re.match(r"(?:\$ )?(?:inertia|\./dev run) (.*)", line)
            words = shlex.split(found[1], comments=True) if found else []
            if words and not {"|", "<", ">", "-"} & set(words):
                yield pytest.param(words, id=f"{page.name}: {' '.join(words)}")


def supply(name):
    """Makes a stand-in for a file or folder of the reader's own."""
    path = Path(name)
    if path.exists():
        return
    if name.endswith("/"):
        path.symlink_to("meshes")
    elif path.suffix in (".obj", ".stl"):
        # The content tells the format.
        path.symlink_to("meshes/bracket.obj")
    elif path.suffix == ".urdf":
        path.write_bytes(Path("examples/arm.urdf").read_bytes())


@pytest.mark.parametrize("words", commands())
def test_shell_examples(words):
    copy_inputs(ROOT)
    for before, word in zip(["", *words], words):
        if before not in ("-o", "--mesh", "--write-solid") and not word.startswith(
            ("meshes/", "examples/")
        ):
            supply(word)
    done = program(*words)
    # The example robot is there to show impossible links.
    assert done.returncode == (1 if words[:2] == ["robot", "audit"] else 0), done.stderr


def test_the_tutorials_print_what_they_show():
    """Step by step in one folder. Three dots stand for any text."""
    copy_inputs(ROOT)
    steps = re.split(r"^\$ ", "".join(blocks(TUTORIALS, "console")), flags=re.M)[1:]
    assert steps
    for step in steps:
        command, shown = step.split("\n", 1)
        printed = subprocess.run(
            command,
            shell=True,
            env={**os.environ, "PATH": str(BUILD)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=120,
        ).stdout
        pieces = (re.escape(" ".join(piece.split())) for piece in shown.split("..."))
        assert re.search(".*".join(pieces), " ".join(printed.split())), f"{command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    def prose(file):
        return re.sub(r"^```.*?^```", "", file.read_text("utf-8"), flags=re.S | re.M)

    for name, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            titles = re.findall(r"^#+ (.*)", prose(target), re.M)
            anchors = [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]
            assert anchor in anchors, f"{name}#{anchor}"


@pytest.mark.parametrize("name", OPTIONS)
def test_each_option_is_documented(name):
    def first_cells(page):
        return " ".join(re.findall(r"^\| (.*?) \|", (ROOT / page).read_text("utf-8"), re.M))

    flag = "--" + name.replace("_", "-")
    assert re.search(f"`{flag}[ `]", first_cells("docs/command-line.md"))
    assert f"`{name}`" in first_cells("docs/python.md")
    assert re.search(f"`{flag}[ `]", first_cells("docs/assemblies.md"))


def test_analyze_states_the_type_of_each_option():
    keywords = set(inspect.signature(inertia.analyze).parameters)
    assert keywords == {
        "source",
        "faces",
        "vertices",
        "materials",
        "show_units",
        "bodies",
        *OPTIONS,
    }
