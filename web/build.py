"""Build the referee page into a folder of static files: `python web/build.py site/referee`.

It needs trickrules installed, Node, and `npm ci`.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from importlib import metadata, util
from pathlib import Path
from string import Template

import trickrules
from trickrules.core.i18n import LANGUAGES
from trickrules.pictures import replay_page
from trickrules.referee.start import start

WEB = Path(__file__).resolve().parent
NPM = WEB.parent / "node_modules"
# Their pure-Python source is copied from this environment. gmpy2 has a fallback.
PACKAGES = {
    "attrs": ["attr", "attrs"],
    "cattrs": ["cattrs"],
    "tomli": ["tomli"],
    "tomli-w": ["tomli_w"],
    "trickrules": ["trickrules"],
    "typing-extensions": ["typing_extensions"],
    "wcwidth": ["wcwidth"],
}
UNUSED = {
    "trickrules": ["__main__.py", "cli", "lab", "rl", "start.py", "testing"],
    "wcwidth": ["_known_*"],  # 3 MB of tables for particular terminals
}
IMPORTS = {"pyodide": "pyodide/pyodide.mjs", "uqr": "uqr/dist/index.mjs"}
PYODIDE = ["pyodide.asm.js", "pyodide.asm.wasm", "pyodide-lock.json"]
LARGE = ["pyodide.asm.wasm", "python_stdlib.zip", "trickrules.zip"]


def build(target: Path) -> None:
    if not (NPM / "pyodide").is_dir():
        sys.exit("Pyodide is missing. Run `npm ci` first.")
    if target.exists() and any(target.iterdir()) and not (target / "offline.js").exists():
        sys.exit(f"{target} holds something other than the referee page.")
    with tempfile.TemporaryDirectory() as scratch:
        assets = Path(scratch, "assets")
        assets.mkdir()
        pack_python(Path(scratch, "sources"), assets)
        copy_scripts(assets)
        (assets / "licenses.txt").write_text(licenses(), encoding="utf-8")
        shutil.rmtree(target, ignore_errors=True)
        publish(assets, target)


def pack_python(sources: Path, assets: Path) -> None:
    sources.mkdir()
    for name in (name for names in PACKAGES.values() for name in names):
        origin = Path(util.find_spec(name).origin)
        if origin.name.startswith("__init__."):
            unused = ["__pycache__", "*.pyi", "*.so", "*.pyd"]
            unused += UNUSED.get(name, [])
            shutil.copytree(origin.parent, sources / name, ignore=shutil.ignore_patterns(*unused))
        else:
            shutil.copy(origin, sources)
    subprocess.run(["node", WEB / "compile.mjs", sources, assets], check=True)


def copy_scripts(assets: Path) -> None:
    for name in PYODIDE:
        shutil.copy(NPM / "pyodide" / name, assets)
    for name, path in IMPORTS.items():
        shutil.copy(NPM / path, assets / f"{name}.js")
    sizes = {name: (assets / name).stat().st_size for name in LARGE}
    for path in [*(WEB / "page").iterdir(), WEB / "workers" / "worker.js"]:
        text = path.read_text(encoding="utf-8")
        for name in IMPORTS:
            text = re.sub(rf'(from |import\()"{name}"', rf'\1"./{name}.js"', text)
        (assets / path.name).write_text(filled(text, "SIZES", sizes), encoding="utf-8")


def publish(assets: Path, target: Path) -> None:
    starts = json.dumps({lang: start(lang) for lang in LANGUAGES}, ensure_ascii=False)
    page, offline = (
        (WEB / name).read_text(encoding="utf-8") for name in ("index.html", "workers/offline.js")
    )
    files = sorted(assets.iterdir())
    contents = b"".join([(starts + page + offline).encode(), *map(Path.read_bytes, files)])
    folder = hashlib.sha256(contents).hexdigest()[:10]
    shutil.copytree(assets, target / folder)

    # A replay is shown in a frame, which is bound by this page's policy as well as by its own.
    [replay_script] = re.findall("'sha256-.+?'", replay_page(trickrules.preset("qk").deal(1)))
    page = Template(page).substitute(
        folder=folder, replay_script=replay_script, starts=starts.replace("<", r"\u003c")
    )
    (target / "index.html").write_text(page, encoding="utf-8")
    release = {"folder": folder, "files": ["./", *(f"{folder}/{file.name}" for file in files)]}
    (target / "offline.js").write_text(filled(offline, "RELEASE", release), encoding="utf-8")


def filled(script: str, constant: str, value: object) -> str:
    line = f"const {constant} = {json.dumps(value)};"
    return re.sub(f"^const {constant} = .*$", lambda _: line, script, flags=re.MULTILINE)


def licenses() -> str:
    version = json.loads((NPM / "pyodide" / "package.json").read_bytes())["version"]
    texts = {
        f"Pyodide {version}": "Mozilla Public License 2.0. Its Python is under the PSF License.\n"
        f"Source and licences: https://github.com/pyodide/pyodide/tree/{version}\n",
        "uqr": (NPM / "uqr" / "LICENSE").read_text(encoding="utf-8"),
    }
    for name in PACKAGES:
        files = [file for file in metadata.files(name) if file.name.startswith("LICENSE")]
        texts[name] = "".join(file.read_text(encoding="utf-8") for file in files)
    return "\n".join(f"== {name} ==\n\n{text}" for name, text in texts.items())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(Path(sys.argv[1]))
