import ast
import graphlib
from importlib.util import resolve_name

from support import ROOT


def imports_of(file, package):
    """Also those within functions, and those that only a type checker reads."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            yield from [source] if node.module else (f"{source}.{a.name}" for a in node.names)


def test_the_imports_have_no_cycle():
    graph = {}
    for file in (ROOT / "python" / "inertia").rglob("*.py*"):
        if file.suffix in (".py", ".pyi"):
            package = ".".join(file.parent.relative_to(ROOT / "python").parts)
            module = package if file.stem == "__init__" else f"{package}.{file.stem}"
            graph[module] = set(imports_of(file, package))
    # The compiled module calls into these.
    graph["inertia._core"] |= {"inertia._errors", "inertia._values"}
    order = list(graphlib.TopologicalSorter(graph).static_order())
    assert order.index("inertia._errors") < order.index("inertia._results") < order.index("inertia")
