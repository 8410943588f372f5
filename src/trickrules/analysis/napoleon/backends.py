"""The two ways to run the kernel: as it is written, or compiled by Numba."""

from __future__ import annotations

import functools
import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from trickrules.analysis.napoleon.kernel import (
    bits,
    bounds,
    layout,
    memory,
    ordering,
    search,
    tricks,
)

_MODULES = (tricks, bounds, memory, ordering, search)
# The kernel allocates nothing, and counting references to its arrays would halve its speed.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}


class Backend(NamedTuple):
    search: Callable[..., int]
    ints: Callable[[Any], Any]
    zeros: Callable[[Any], Any]  # of a length, or of rows and columns
    unfilled: Callable[[int], Any]
    stride: int  # the nodes between two chances for Ctrl-C
    most_entries: int
    patience: int  # the nodes that take a few seconds


def _zeros(size: int | tuple[int, int]) -> list[Any]:
    return [0] * size if isinstance(size, int) else [[0] * size[1] for _ in range(size[0])]


PLAIN = Backend(search.search, list, _zeros, _zeros, 1 << 30, 1 << 18, 300_000)


@functools.cache
def fastest() -> Backend:
    try:
        import numba
        import numpy as np
    except ImportError:
        return PLAIN
    if numba.config.DISABLE_JIT:
        return PLAIN
    makers = (functools.partial(make, dtype=np.int64) for make in (np.array, np.zeros, np.empty))
    ints, zeros, unfilled = makers
    return Backend(
        lambda *given: _compiled()(*given), ints, zeros, unfilled, 200_000, 3 << 20, 50_000_000
    )


@functools.cache
def _compiled() -> Any:
    import numba

    _register_kernel()
    sources = "".join(inspect.getsource(module) for module in (layout, *_MODULES))
    digest = int(hashlib.sha256(sources.encode()).hexdigest()[:15], 16)

    def kernel(table: Any, deal: Any, stack: Any, kept: Any, answers: Any, until: int) -> int:
        # Numba's cache watches this file and this closure, but not the files that are called.
        if not digest:
            return 0
        return search.search(_pointer(table), _pointer(deal), stack, kept, answers, until)

    row = numba.int64[::1]
    return compile_cached(kernel, (row, row, numba.int64[:, ::1], row, row, numba.int64))


def compile_cached(function: Callable[..., int], signature: tuple[Any, ...]) -> Any:
    """Compile a function, or load it from Numba's cache, whatever state that is in."""
    import numba

    # A cache may have no folder, or be damaged or read-only, and Numba may then raise anything.
    with suppress(Exception):
        cached = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
        with suppress(Exception):
            cached.compile(signature)
        if not cached.signatures:
            cached.recompile()  # this empties the cache, so that it is written afresh
            with suppress(OSError):
                cached.compile(signature)
        if cached.signatures:
            return cached
    return numba.njit(nogil=True, **_OPTIONS)(function)


def _pointer(array: Any) -> Any:
    """When compiled, this saves a test for a negative index at every look-up."""
    return array


def _register_kernel() -> None:
    from numba import types
    from numba.cpython.unsafe.numbers import leading_zeros
    from numba.extending import intrinsic, overload, register_jitable

    def ones(context: Any, cards: Any) -> Any:
        return cards(cards), lambda _, builder, __, given: builder.ctpop(given[0])

    def data(context: Any, array: Any) -> Any:
        def emit(target: Any, builder: Any, _: Any, given: Any) -> Any:
            return target.make_array(array)(target, builder, given[0]).data

        return types.CPointer(array.dtype)(array), emit

    population, start = intrinsic(ones), intrinsic(data)
    overload(bits.count)(lambda cards: lambda cards: population(cards))
    overload(bits.top)(lambda cards: lambda cards: 63 - leading_zeros(cards))
    overload(_pointer, jit_options=_OPTIONS)(lambda array: lambda array: start(array))
    for module in _MODULES:
        for function in vars(module).values():
            if inspect.isfunction(function) and function.__module__ == module.__name__:
                register_jitable(forceinline=True, **_OPTIONS)(function)
