"""The API reference, from the source's own signatures and docstrings, in short pages."""

from __future__ import annotations

import ast
import enum
import functools
import importlib
import inspect
import itertools
import pkgutil
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from site_page import Page, heading, table

import trickrules

# The larger packages take several pages. A name goes to the first whose pattern its module fits.
_GAME = {
    "Rules": r"rules|presets|options\.fields",
    "State": "state",
    "View": "view|draft",
    "Cards and actions": "cards|actions",
    "Events": "events",
    "Option values and own rules": r"options\..*|book\.open_trick",
    "Rulings and results": ".*",
}
_PAGES = {
    "trickrules": {
        "Presets, options and errors": r"catalog|core\.(forms|errors)",
        "Any game": r"core\..*",
        "Matches": "match.*",
        "Files and disputes": ".*",
    },
    "trickrules.napoleon": _GAME,
    "trickrules.qk": _GAME,
}
_SECTION = re.compile(r"^(Args|Attributes|Raises|Returns):\n((?:    .*\n?)+)", re.MULTILINE)
_WIDTH = 88


def pages() -> dict[str, str]:
    return {
        path: "\n\n".join(
            [
                f"# `{module.__name__}`{': ' + title if title else ''}",
                "<!-- Generated from the source by docs/_build/refresh.py. -->",
                _prose(module.__doc__),
                *(part for name in names for part in _entry(module, name)),
            ]
        )
        + "\n"
        for path, module, title, names in _contents()
    }


def index(page: Page) -> str:
    rows = [
        [
            f"[`{module.__name__}`{': ' + title if title else ''}]({page.link(path)})",
            ", ".join(f"[`{name}`]({page.link(path, name.lower())})" for name in names),
        ]
        for path, module, title, names in _contents()
    ]
    return table(["Page", "Names"], rows, "answers")


def _contents() -> Iterator[tuple[str, ModuleType, str, list[str]]]:
    found = pkgutil.iter_modules(trickrules.__path__, "trickrules.")
    for name in ["trickrules", *(each.name for each in found if each.ispkg)]:
        module, patterns = importlib.import_module(name), _PAGES.get(name, {"": ".*"})
        groups: dict[str, list[str]] = {title: [] for title in patterns}
        for public in module.__all__:
            if not inspect.ismodule(getattr(module, public)):
                home = _home(module, public)[0].removeprefix(f"{name}.")
                title = next(it for it in patterns if re.fullmatch(patterns[it], home))
                groups[title].append(public)
        for title, names in groups.items():
            stem = "-".join([name.rpartition(".")[2], *re.findall(r"^\w+", title.lower())])
            if names:
                yield f"reference/api/{stem}.md", module, title, sorted(names, key=str.lower)


@functools.cache
def _body(module: str) -> list[ast.stmt]:
    return ast.parse(Path(importlib.import_module(module).__file__).read_bytes()).body


def _home(module: ModuleType, name: str) -> tuple[str, ast.stmt, str | None]:
    """Where a name is defined, its statement, and the docstring after that if it is a constant."""
    body = [*_body(module.__name__), None]
    for node, following in reversed(list(itertools.pairwise(body))):
        if _name(node) == name:
            return module.__name__, node, _docstring_in(following)
    for node in (node for top in body if top for node in ast.walk(top)):
        if isinstance(node, ast.ImportFrom) and name in [it.name for it in node.names]:
            return _home(importlib.import_module(node.module), name)
    return _home(inspect.getmodule(getattr(module, name)), name)


def _name(node: ast.stmt) -> str | None:
    target = node.targets[0] if isinstance(node, ast.Assign) else getattr(node, "target", node)
    return getattr(target, "id", None) or getattr(node, "name", None)


def _docstring_in(node: ast.stmt | None) -> str | None:
    return getattr(node.value, "value", None) if isinstance(node, ast.Expr) else None


def _entry(module: ModuleType, name: str) -> Iterator[str]:
    thing, (_, node, note) = getattr(module, name), _home(module, name)
    yield heading(2, f"`{name}`", name.lower())
    if isinstance(node, ast.FunctionDef):
        yield from (_code(_signature(node)), _prose(thing.__doc__))
    elif not isinstance(node, ast.ClassDef):
        is_type = isinstance(getattr(node, "value", None), ast.BinOp | ast.Subscript)
        yield from [f"`{ast.unparse(node.value)}`"] * is_type + [_prose(note)]
    elif isinstance(thing, enum.EnumType):
        yield _prose(thing.__doc__)
        yield ", ".join(f"`{member.name}` (`{str(member)!r}`)" for member in thing)
    else:
        yield from _class(thing, name)


def _class(kind: Any, name: str) -> Iterator[str]:
    bases = [base for base in kind.__mro__ if base.__module__.startswith("trickrules")]
    members: dict[str, ast.stmt] = {}
    for base in reversed(bases):
        for node in _home(inspect.getmodule(base), base.__name__)[1].body:
            is_public = (member := _name(node)) and (member[0] != "_" or member == "__call__")
            if is_public and isinstance(node, ast.AnnAssign | ast.FunctionDef):
                members[member] = node
    docs = [inspect.cleandoc(base.__doc__ or "") for base in bases]
    described = "".join(f"{text}\n" for doc in docs for title, text in _SECTION.findall(doc))
    fields = [_field(node) for node in members.values() if isinstance(node, ast.AnnAssign)]
    if issubclass(kind, trickrules.GameRules):
        yield f"{_prose(docs[0])} See [Options and presets](../../options.md)."
    else:
        yield from [_code("\n".join([f"class {name}:", *fields]))] * bool(fields)
        for node in _home(inspect.getmodule(kind), kind.__name__)[1].body:
            if _name(node) == "__init__" and "Args:" in docs[0]:  # a user makes this one
                yield _code(_signature(node).replace("__init__", name).removesuffix(" -> None"))
        yield _prose(_SECTION.sub("", docs[0]))
        yield from [_prose("\nAttributes:\n" + re.sub("\n+", "\n", described))] * bool(described)
    for member, node in members.items():
        if isinstance(node, ast.FunctionDef):
            doc = next(filter(None, (getattr(vars(it).get(member), "__doc__", 0) for it in bases)), "")
            yield heading(3, f"`{name}.{member}`", f"{name}.{member}".lower())
            yield from (_code(_signature(node)), _prose(doc))


def _field(node: ast.AnnAssign) -> str:
    default = node.value
    if isinstance(default, ast.Call):  # `field(default=…)`, or `later(…)`
        given = [it.value for it in default.keywords if it.arg == "default"]
        default = next(iter([*given, *default.args]), None)
    return f"    {_name(node)}: {ast.unparse(node.annotation)}" + (
        f" = {ast.unparse(default)}" if default else ""
    )


def _signature(node: ast.FunctionDef) -> str:
    result = ast.unparse(node.returns)
    if any("property" in ast.unparse(it) for it in node.decorator_list):
        return f"{node.name}: {result}"
    text = re.sub(r"^(self|cls)(, /)?(, )?", "", ast.unparse(node.args))
    text = re.sub(r"(?<=[\w\]])=(?!=)", " = ", text)
    if len(line := f"{node.name}({text}) -> {result}") <= _WIDTH:
        return line
    parameters = re.split(r", (?=\*|/|\w+: )", text)
    return "\n".join([f"{node.name}(", *(f"    {it}," for it in parameters), f") -> {result}"])


def _code(text: str) -> str:
    quoted = text.replace("'", '"')  # as in the source, which `ast.unparse` forgets
    return f"```python\n{quoted}\n```"


def _prose(doc: str | None) -> str:
    def listed(section: re.Match[str]) -> str:
        items = re.split(r"\n(?=\S)", textwrap.dedent(section[2]).strip())
        lines = [re.sub(r"^([\w*]+):", r"`\1`:", " ".join(item.split())) for item in items]
        title = f"{section[1]}:\n\n" if section[1] in ("Raises", "Returns") else ""
        return title + "".join(f"- {line}\n" for line in lines)

    return _SECTION.sub(listed, inspect.cleandoc(doc or "")).strip()
