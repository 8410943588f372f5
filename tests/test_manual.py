"""Every example in the README and the manual is run, and its output checked.

A `pycon` block is a doctest. A `console` block holds commands and what they print. A block with a
`title` is a file that the page's examples may read. `sh` blocks hold what `.ci/run` itself runs.
"""

import ast
import doctest
import importlib
import inspect
import itertools
import pkgutil
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import trickrules
from trickrules.cli.main import cli

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(text):
    for session in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = session.partition("\n")
        program, *arguments = shlex.split(command)
        result = CliRunner().invoke(cli, arguments, env={"LC_ALL": "C"}, catch_exceptions=False)
        assert (program, result.exit_code) == ("trickrules", 0), result.output
        assert doctest.OutputChecker().check_output(expected, result.stdout, FLAGS), result.stdout


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.stem,
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, ci = {}, (ROOT / ".ci" / "run").read_text()
    written = re.sub(
        r"(?ms)^<!-- generated: .*?^<!-- end -->", "", page.read_text(encoding="utf-8")
    )
    for language, title, text in BLOCK.findall(written):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            failed, attempted = doctest.DocTestRunner(optionflags=FLAGS).run(
                test, clear_globs=False
            )
            assert (failed, attempted > 0) == (0, True)
            names = test.globs
        elif language == "console":
            run_commands(text)
        elif (page.stem, language) != ("architecture", "text"):  # its diagram
            assert language == "sh", f"nothing runs this block:\n{text}"
            assert all(" ".join(line.split()[:2]) in ci for line in text.splitlines())


def public_names():
    packages = [
        each.name for each in pkgutil.iter_modules(trickrules.__path__, "trickrules.") if each.ispkg
    ]
    for module in map(importlib.import_module, ["trickrules", *packages]):
        yield from ((module, name) for name in module.__all__)


def documented_constants():
    for path in Path(trickrules.__file__).parent.rglob("*.py"):
        body = ast.parse(path.read_text(encoding="utf-8")).body
        for statement, following in itertools.pairwise(body):
            if isinstance(statement, ast.Assign | ast.AnnAssign) and isinstance(
                following, ast.Expr
            ):
                yield ast.unparse(
                    statement.targets[0] if hasattr(statement, "targets") else statement.target
                )


def test_every_public_name_has_a_docstring():
    constants, bare = set(documented_constants()), []
    for module, name in public_names():
        thing = inspect.unwrap(getattr(module, name))
        if inspect.isclass(thing) or inspect.isfunction(thing) or inspect.ismodule(thing):
            bare += [] if thing.__doc__ else [name]
        elif name not in constants:
            bare.append(name)
    assert bare == []
