"""The guide to running the rules in JavaScript works as written."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_guide(playwright, node_modules, tmp_path):
    guide = (ROOT / "docs" / "guides" / "javascript.md").read_text(encoding="utf-8")
    [commands] = re.findall(r"```sh\n(.*?)```", guide, re.DOTALL)
    [(name, program)] = re.findall(r'```js title="(.+?)"\n(.*?)```', guide, re.DOTALL)
    pinned = json.loads((node_modules / "pyodide" / "package.json").read_bytes())["version"]
    assert f"pyodide@{pinned}" in commands

    (tmp_path / name).write_text(program, encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"CHECKOUT": str(ROOT), "PATH": path}
    subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=environment, check=True)
    printed = subprocess.check_output(["node", name], cwd=tmp_path, text=True)
    assert printed.splitlines() == re.findall(r"^console\.log.* // (.+)", program, re.MULTILINE)
