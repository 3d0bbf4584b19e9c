"""Imports run one way between the apps."""

import ast
import re

import pytest

from tests.operations.sites import PROJECT

TOP_TO_BOTTOM = ["studies", "browser", "directory", "facets", "collection"]


def named_packages(path):
    """Yield what a module imports, also inside functions, and the dotted names that it could import from a string."""
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]
        elif isinstance(node, ast.Call) and re.search(r"import_(string|module)$", ast.unparse(node.func)):
            yield from re.findall(r"^'(\w+)\.", ast.unparse(node.args[0]))


@pytest.mark.parametrize("app", TOP_TO_BOTTOM)
def test_an_app_imports_only_those_below_it(app):
    forbidden = {*TOP_TO_BOTTOM[: TOP_TO_BOTTOM.index(app)], "benchmarks", "tests"}
    imports = {(str(path), name) for path in (PROJECT / app).rglob("*.py") for name in named_packages(path)}
    assert any(name == "django" for _, name in imports)
    assert sorted(each for each in imports if each[1] in forbidden) == []
