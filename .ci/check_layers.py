#!/usr/bin/env python3
"""Fails on an include that runs against the layers of docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

FRONT_ENDS = {"cli": "cli", "python": "python/binding"}
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')


def includes(file: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            yield number, match[1]


class Layers:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.sources = root / "lib/src"
        page = (root / "docs/architecture.md").read_text(encoding="utf-8")
        table = page.split("## Layers")[1].split("\n## ")[0]
        rows = [line.split("|")[1] for line in table.splitlines() if line.startswith("| `")]
        self.height: dict[str, int] = {
            folder: height
            for height, row in enumerate(reversed(rows))
            for folder in re.findall(r"`(\w+)`", row)
        }

    def owner(self, header: str) -> str:
        """The folder that a public header such as inertia/mesh.hpp belongs to."""
        stem = Path(header).stem
        own = [folder for folder in self.height if (self.sources / folder / f"{stem}.cpp").exists()]
        if own:
            return min(own, key=self.height.__getitem__)
        names = (name for _, name in includes(self.root / "lib/include" / header))
        below = [self.owner(name) for name in names if name.startswith("inertia/")]
        return max(below, key=self.height.__getitem__, default="core")

    def fault(self, folder: str, name: str, *, public_only: bool) -> str | None:
        target = name.split("/", maxsplit=1)[0]
        if ".." in name.split("/"):
            return "a relative path hides its layer"
        if target == "CGAL":
            return None if folder == "geometry" else "only geometry sees CGAL"
        if target == "inertia":
            target = self.owner(name)
        elif not (self.sources / name).is_file():
            return None
        elif public_only:
            return "that is not a public header"
        if target == folder or self.height.get(target, 0) < self.height[folder]:
            return None
        return f"{target} is not below {folder}"

    def files(self) -> Iterator[tuple[Path, str, bool]]:
        """Each file, its folder, and whether it may include only public headers."""
        for file in sorted(self.sources.rglob("*.?pp")):
            yield file, file.relative_to(self.sources).parts[0], False
        for file in sorted((self.root / "lib/include/inertia").glob("*.hpp")):
            # This one gathers all the others.
            whole = file.name == "inertia.hpp"
            yield file, "cli" if whole else self.owner(f"inertia/{file.name}"), True
        for folder, path in FRONT_ENDS.items():
            for file in sorted((self.root / path).rglob("*.?pp")):
                yield file, folder, True

    def faults(self) -> Iterator[str]:
        for file, folder, public_only in self.files():
            shown = file.relative_to(self.root)
            if folder not in self.height:
                yield f"{shown}: docs/architecture.md gives {folder} no layer"
                continue
            for line, name in includes(file):
                if fault := self.fault(folder, name, public_only=public_only):
                    yield f"{shown}:{line}: includes {name}, but {fault}"


if __name__ == "__main__":
    found = list(Layers(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1])).faults())
    sys.exit("\n".join(found) or None)
