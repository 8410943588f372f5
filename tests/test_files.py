"""A failed write loses nothing."""

import errno
import os

import pytest

from trickrules import TrickrulesError
from trickrules.core.files import check_outputs, replacing, write_all


def fill_the_disk(file):
    file.write(b"half")
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_disk_keeps_the_old_file_and_the_other_output(tmp_path):
    old, other = tmp_path / "old.csv", tmp_path / "other.png"
    old.write_text("old")
    with pytest.raises(TrickrulesError, match=r"old\.csv: No space left"):
        write_all({old: fill_the_disk, other: lambda file: file.write(b"new")})
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "old.csv": "old",
        "other.png": "new",
    }


def test_an_error_names_the_target_and_keeps_its_kind(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"x\.csv"), replacing(tmp_path / "no" / "x.csv"):
        pass


@pytest.mark.skipif(os.name != "posix", reason="needs links and permissions")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
    with pytest.raises(TrickrulesError, match="being read"):
        check_outputs([link], inputs=[real])


def test_paths_are_checked_without_touching_anything(tmp_path):
    new = tmp_path / "new"
    check_outputs([new, None], inputs=["qk", None])
    for paths, cause in [
        ([new, tmp_path / "." / "new"], "two outputs"),
        ([new / "x"], "no folder"),
        ([tmp_path], "Cannot write"),
        ([tmp_path / ("x" * 300)], "Cannot write"),
    ]:
        with pytest.raises(TrickrulesError, match=cause):
            check_outputs(paths)
    assert not list(tmp_path.iterdir())
