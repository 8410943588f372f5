"""Writing output files so that a failure loses nothing."""

from __future__ import annotations

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from trickrules.core.checks import file_fault
from trickrules.core.errors import TrickrulesError
from trickrules.core.i18n import Message, joined, say

FilePath = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once it is whole. An `OSError` names `path`."""
    try:
        if _is_a_stream(path):
            with Path(path).open("wb") as file:
                yield file
            return
        with _draft_of(path) as (draft, target):
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())  # a full disk may show only here
            draft.replace(target)
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def check_outputs(
    outputs: Iterable[FilePath | None], *, inputs: Iterable[FilePath | None] = ()
) -> None:
    """Refuse, before any work is done, a file that cannot be written or that is in use."""
    taken = [(path, "input") for path in inputs if path]
    for path in filter(None, outputs):
        try:
            if _is_a_stream(path):
                continue
            for other, use in taken:
                if _is_same(path, other):
                    raise TrickrulesError(say(f"core.write.{use}", path=path))
            with _draft_of(path):
                taken.append((path, "output"))
        except OSError as error:
            raise TrickrulesError(_fault(path, error)) from None


def write_all(writers: Mapping[Path, Callable[[BinaryIO], object]]) -> None:
    """Write every file that can be written, and then raise one error for those that cannot."""
    faults = []
    for path, write in writers.items():
        try:
            with replacing(path) as file:
                write(file)
        except (OSError, TrickrulesError) as error:
            faults.append(_fault(path, error))
    if faults:
        raise TrickrulesError(joined(*faults))


@contextmanager
def _draft_of(path: FilePath) -> Iterator[tuple[Path, Path]]:
    """An empty file beside the target, with its permissions; and the target, behind any link."""
    target = Path(os.path.realpath(path))
    if target.exists():
        os.close(os.open(target, os.O_WRONLY))  # renaming would not respect a read-only file
    draft = target.with_name(f".trickrules-{os.urandom(6).hex()}.tmp")
    draft.touch(exist_ok=False)
    try:
        with suppress(OSError):
            shutil.copymode(target, draft)
        yield draft, target
    finally:
        draft.unlink(missing_ok=True)


def _is_a_stream(path: FilePath) -> bool:
    """A pipe or a device, such as `/dev/stdout`, which is written to and never replaced."""
    file = Path(path)
    return file.exists() and not file.is_file() and not file.is_dir()


def _is_same(path: FilePath, other: FilePath) -> bool:
    try:
        return Path(path).samefile(other)
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)


def _fault(path: FilePath, error: Exception) -> Message:
    if getattr(error, "errno", None) == errno.ENOENT:
        return say("core.write.no_folder", path=path, folder=Path(path).parent)
    cause = error if isinstance(error, TrickrulesError) else file_fault(error)
    return say("core.write.failed", path=path, cause=cause)
