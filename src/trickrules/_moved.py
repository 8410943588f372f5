"""Pickles name each class by its module, so the modules of earlier releases must still be found."""

from __future__ import annotations

import sys
from types import ModuleType

# Each module that is gone, and those that now have its classes.
_MOVED = {
    "napoleon.values": ["napoleon.options.values"],
    "napoleon.auction": ["napoleon.book.auction"],
    "napoleon.trick": ["napoleon.book.tricks"],
    "napoleon.scoring": ["napoleon.book.scoring"],
    "napoleon.table": ["napoleon.engine.table"],
    "qk.ruling": ["qk.book.ruling"],
    "qk.table": ["qk.engine.table"],
}


def keep_old_names() -> None:
    for old, homes in _MOVED.items():
        module = sys.modules[f"trickrules.{old}"] = ModuleType(f"trickrules.{old}")
        for home in homes:
            names = vars(sys.modules[f"trickrules.{home}"]).items()
            vars(module).update((name, it) for name, it in names if isinstance(it, type))
