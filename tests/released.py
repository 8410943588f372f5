"""What a release promises. Run under that release, this writes its samples:

python tests/released.py tests/stored/VERSION
"""

import enum
import importlib
import inspect
import json
import pickle
import pkgutil
import string
import sys
import tomllib
from pathlib import Path

import attrs

import trickrules
from trickrules import napoleon, qk
from trickrules.testing.games import played_out


def parameters(function):
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        [it.name, it.kind.name, None if it.default is it.empty else default(it)] for it in found
    ]


def default(parameter):
    value = parameter.default
    return repr(value) if isinstance(value, bool | int | str | tuple | None) else "..."


def public_api():
    """Each public name and member, with any parameters; and each command's flags."""
    packages = [
        it.name for it in pkgutil.iter_modules(trickrules.__path__, "trickrules.") if it.ispkg
    ]
    api = {}
    for module in map(importlib.import_module, ["trickrules", *packages]):
        for name in module.__all__:
            thing, key = getattr(module, name), f"{module.__name__}.{name}"
            # Only the library makes these, as the reference says.
            is_made = name in ("State", "View", "TrickSoFar") or isinstance(thing, enum.EnumType)
            api[key] = parameters(thing) if callable(thing) and not is_made else None
            if inspect.isclass(thing):
                fields = [it.name for it in attrs.fields(thing)] if attrs.has(thing) else []
                for member in {*dir(thing), *fields} - inherited(thing):
                    if not member.startswith("_"):
                        value = getattr(thing, member, None)
                        api[f"{key}.{member}"] = (
                            parameters(value) if inspect.isfunction(value) else None
                        )
    return api | dict(flags(importlib.import_module("trickrules.cli.main").cli, "trickrules"))


def inherited(kind):
    """What Python itself gives a class, which differs between its versions."""
    return {name for base in kind.__mro__ if base.__module__ == "builtins" for name in dir(base)}


def flags(command, path):
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if flag.startswith("-"):
                yield f"{path} {flag}", None
    for name, each in getattr(command, "commands", {}).items():
        yield from flags(each, f"{path} {name}")


def reasons():
    """Each message that a stored decision may hold, with the facts that it is sure to have."""

    def flat(table, prefix):
        for name, value in table.items():
            yield from (
                flat(value, f"{prefix}.{name}")
                if isinstance(value, dict)
                else [(f"{prefix}.{name}", value)]
            )

    folder, found = Path(trickrules.__file__).parent / "core" / "locales" / "en", {}
    for game in ("napoleon", "qk"):
        for path in [*folder.glob(f"{game}.toml"), *folder.glob(f"{game}/*.toml")]:
            for key, text in flat(tomllib.loads(path.read_text(encoding="utf-8")), game):
                if key.split(".")[1] in ("rule", "trick", "result"):
                    pieces = string.Formatter().parse(text if isinstance(text, str) else text[0])
                    found[key] = {name: style for _, name, style, _ in pieces if name}
    return found


def things():
    odd = napoleon.TAIWANESE.with_power("yoromeki").with_power("mighty")
    odd = odd.replace(all_pass="forced", forced_bid=8, removed_cards="2C", scoring="by_bid")
    for rules in [*trickrules.PRESETS.values(), odd, qk.Rules(players=3, twin_lock=True)]:
        game = played_out(rules, 11, 80)
        last, middle = game[-1], game[len(game) * 2 // 3]
        yield from (rules, last, middle.view(middle.to_act), middle.view(None), last.view(1))
        yield from {type(action): action for _, action in last.actions}.values()
        yield from {type(event): event for event in last.events}.values()
        yield from (
            middle.judge(last.actions[0][1]),
            middle.judge(last.actions[len(middle.actions)][1]),
        )
    yield napoleon.JAPANESE.resolve_trick("5C AS QH JH 3C", trump="H")
    yield napoleon.JAPANESE.settle(bid=13, points=14)
    yield qk.STANDARD.judge_play("KJ")


if __name__ == "__main__":
    folder, samples = Path(sys.argv[1]), list(things())
    folder.mkdir()
    promised = {"api": public_api(), "reasons": reasons()}
    (folder / "promised.json").write_text(
        json.dumps(promised, sort_keys=True, separators=(",", ":"))
    )
    enums = [napoleon.Phase.PLAY, napoleon.Role.ALLY, qk.Phase.TURN]
    (folder / "things.pickle").write_bytes(pickle.dumps((samples, enums)))
    lines = "".join(trickrules.dumps(thing) + "\n" for thing in samples)
    (folder / "things.jsonl").write_text(lines, encoding="utf-8")
