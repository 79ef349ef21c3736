#!/usr/bin/env python3
"""Runs check_layers.py on a small project, with one include added at a time."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROJECT = {
    "docs/architecture.md": "## Layers\n| `cli` |\n| `left`, `right` |\n| `core` |\n",
    "lib/include/inertia/wheel.hpp": "",
    "lib/src/core/sum.hpp": "",
    "lib/src/left/wheel.cpp": "#include <inertia/wheel.hpp>\n",
    "lib/src/left/spoke.hpp": "",
}


def check(file: str, name: str) -> tuple[int, str]:
    with tempfile.TemporaryDirectory() as root:
        for path, text in {**PROJECT, file: f'#include "{name}"\n'}.items():
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_text(text, encoding="utf-8")
        command = [sys.executable, str(Path(__file__).with_name("check_layers.py")), root]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr


class Includes(unittest.TestCase):
    def refuses(self, file: str, name: str, reason: str) -> None:
        self.assertEqual(check(file, name), (1, f"{file}:1: includes {name}, but {reason}\n"))

    def test_downward(self) -> None:
        self.assertEqual(check("lib/src/right/a.cpp", "core/sum.hpp"), (0, ""))
        self.assertEqual(check("cli/a.cpp", "inertia/wheel.hpp"), (0, ""))

    def test_upward(self) -> None:
        for name in ("left/spoke.hpp", "inertia/wheel.hpp"):
            self.refuses("lib/src/core/a.cpp", name, "left is not below core")

    def test_sideways(self) -> None:
        self.refuses("lib/src/right/a.cpp", "left/spoke.hpp", "left is not below right")

    def test_private(self) -> None:
        for file in ("cli/a.cpp", "lib/include/inertia/wheel.hpp"):
            self.refuses(file, "core/sum.hpp", "that is not a public header")

    def test_relative(self) -> None:
        self.refuses("lib/src/core/a.cpp", "../left/spoke.hpp", "a relative path hides its layer")

    def test_cgal(self) -> None:
        self.refuses("lib/src/left/a.cpp", "CGAL/Gmpq.h", "only geometry sees CGAL")


if __name__ == "__main__":
    unittest.main()
