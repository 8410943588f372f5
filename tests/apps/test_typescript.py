"""Types made from the schema take real JSON, and refuse a wrong use of it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from apps.things import dumped

import trickrules

TOOLS = Path(__file__).parents[2] / "node_modules" / ".bin"
JSON2TS, TSC = (shutil.which(name, path=TOOLS) for name in ("json2ts", "tsc"))
ODD_TABLES = [
    trickrules.preset("napoleon-jp-joker").replace(bid_order="free", off_suit_face_down=True),
    trickrules.preset("qk").replace(players=3, open_hands=True, sweep="shuffled"),
]

CLIENT = """
export function news(view: NapoleonView | QkUpdate): string[] {
  if (view.type === "qk.update") {
    return view.events.flatMap((it) => (it.event === "fouled" ? [it.factors ?? it.play.text] : []));
  }
  // @ts-expect-error: only some events have a seat
  view.events.map((it) => it.seat);
  // @ts-expect-error: there is no such phase
  view.phase === "turn";
  // @ts-expect-error: it may be null
  view.trick.cards;
  return view.taps.map((tap) => tap.label ?? tap.text);
}
// @ts-expect-error: a view has more to it
export const spoilt: Trickrules = { format: 1, type: "qk.view" };
"""


@pytest.mark.skipif(not (JSON2TS and TSC and shutil.which("node")), reason="needs Node, and npm ci")
def test_generated_types_compile_against_real_views(tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, (done.stdout + done.stderr)[:3000]

    tables = [*map(trickrules.preset, ["napoleon-jp", "napoleon-tw", "qk"]), *ODD_TABLES]
    texts = [text for seed, rules in enumerate(tables) for text in dumped(rules, seed)]
    lines = ['import type { NapoleonView, QkUpdate, Trickrules } from "./trickrules";', CLIENT]
    lines += [f"export const sample{n}: Trickrules = {text};" for n, text in enumerate(texts)]
    (tmp_path / "client.ts").write_text("\n".join(lines), encoding="utf-8")
    (tmp_path / "schema.json").write_text(json.dumps(trickrules.json_schema()), encoding="utf-8")
    run(JSON2TS, "schema.json", "trickrules.d.ts")
    run(TSC, "--strict", "--noEmit", "--target", "es2022", "client.ts")
