"""Numba's cache saves time, and whatever is wrong with it costs only time."""

import importlib
import sys

import pytest

from trickrules.analysis.napoleon.backends import compile_cached

numba = pytest.importorskip("numba", reason="Numba comes with the extra `fast`")


@pytest.fixture
def compiled(tmp_path, monkeypatch):
    (tmp_path / "doubling.py").write_text("def double(number):\n    return 2 * number\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    module = importlib.import_module("doubling")
    yield lambda: compile_cached(module.double, (numba.int64,))
    del sys.modules["doubling"]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_empty_cache_file_is_written_afresh(compiled, tmp_path, suffix):
    compiled()
    [file] = tmp_path.glob(f"*/*.{suffix}")
    file.write_bytes(b"")
    assert compiled()(21) == 42
    assert compiled().stats.cache_hits


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_cache_file_that_cannot_be_written_is_done_without(compiled, tmp_path, suffix):
    compiled()
    [file] = tmp_path.glob(f"*/*.{suffix}")
    file.unlink()
    file.mkdir()  # unlike a file's mode, this stops root too
    assert compiled()(21) == 42
