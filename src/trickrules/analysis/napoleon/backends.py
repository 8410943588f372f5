"""The kernel at its two speeds: as it is written, or compiled by Numba."""

from __future__ import annotations

import functools
import hashlib
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple

from trickrules.analysis.napoleon.kernel import bits, layout, positions, search


class Backend(NamedTuple):
    search: Callable[..., int]
    ints: Callable[[Any], Any]
    zeros: Callable[[Any], Any]  # of a length, or of rows and columns
    stride: int  # the nodes between two chances for Ctrl-C
    most_entries: int
    patience: int  # the nodes that take a few seconds


def _zeros(size: int | tuple[int, int]) -> list[Any]:
    return [0] * size if isinstance(size, int) else [[0] * size[1] for _ in range(size[0])]


PLAIN = Backend(search.search, list, _zeros, 1 << 30, 1 << 18, 300_000)


@functools.cache
def fastest() -> Backend:
    try:
        import numba
    except ImportError:
        return PLAIN
    return PLAIN if numba.config.DISABLE_JIT else _compiled()


def _compiled() -> Backend:
    import numba
    import numpy as np
    from numba.cpython.unsafe.numbers import leading_zeros
    from numba.extending import intrinsic, overload, register_jitable

    def ones(context: Any, cards: Any) -> Any:
        return cards(cards), lambda _, builder, __, given: builder.ctpop(given[0])

    population = intrinsic(ones)
    overload(bits.count)(lambda cards: lambda cards: population(cards))
    overload(bits.top)(lambda cards: lambda cards: 63 - leading_zeros(cards))
    # The kernel allocates nothing, and counting references to its arrays would halve its speed.
    options = {"_nrt": False, "error_model": "numpy"}
    modules = (positions, search)
    for module in modules:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(forceinline=True, **options)(function)

    sources = "".join(inspect.getsource(module) for module in (layout, *modules))
    digest, run = int(hashlib.sha256(sources.encode()).hexdigest()[:15], 16), search.search

    def kernel(book: Any, deal: Any, stack: Any, memory: Any, answers: Any, until: int) -> int:
        # Numba's cache watches this file and this closure, but not the files that are called.
        return run(book, deal, stack, memory, answers, until) if digest else 0

    try:
        compiled = numba.njit(cache=True, nogil=True, **options)(kernel)
    except RuntimeError:  # there is no folder that a cache could be written to
        compiled = numba.njit(nogil=True, **options)(kernel)
    ints, zeros = (functools.partial(make, dtype=np.int64) for make in (np.array, np.zeros))
    return Backend(compiled, ints, zeros, 200_000, 1 << 22, 50_000_000)
