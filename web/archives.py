"""Run inside Pyodide: pack the library as bytecode, and Python's own modules that it uses too.

Compiling them on the phone, at each start, would take longer than starting Python does.
"""

import importlib
import marshal
import pkgutil
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

SOURCES, TARGET = Path("/sources"), Path("/target")
STANDARD = next(entry for entry in sys.path if entry.endswith(".zip"))


def pack(archive, files, to_compile):
    with zipfile.ZipFile(TARGET / archive, "w") as packed:
        for name, content in sorted(files.items()):
            if name in to_compile:
                code = compile(content, name, "exec", optimize=2, dont_inherit=True)
                name, content = name + "c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            # An entry with no date, so that the same sources give the same archive.
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


def modules_in_use():
    sys.path.insert(0, str(TARGET / "trickrules.zip"))
    for module in pkgutil.iter_modules(importlib.import_module("trickrules").__path__):
        importlib.import_module(f"trickrules.{module.name}")
    importlib.import_module("trickrules.referee.jobs").respond(
        '{"job": "rules", "lang": "en", "rules": {"preset": "qk"}}'
    )
    paths = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return {path.removeprefix(STANDARD + "/") for path in paths}


ours = {
    str(path.relative_to(SOURCES)): path.read_bytes()
    for path in SOURCES.rglob("*")
    if path.is_file()
}
pack("trickrules.zip", ours, {name for name in ours if name.endswith(".py")})
with zipfile.ZipFile(STANDARD) as standard:
    theirs = {name: standard.read(name) for name in standard.namelist()}
pack("python_stdlib.zip", theirs, modules_in_use())
