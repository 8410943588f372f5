"""Writing output files so that a failure loses nothing."""

from __future__ import annotations

import errno
import os
import re
import shutil
import sys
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
    """Open a new file that replaces `path` once it is complete. An `OSError` names `path`."""
    try:
        if _is_a_stream(path):
            with _open_stream(path) as file:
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
            for other, use in taken:
                if _is_same(path, other) and not _is_a_device(path):
                    raise TrickrulesError(say(f"core.write.{use}", path=path))
            taken.append((path, "output"))
            if not _is_a_stream(path):
                with _draft_of(path):
                    pass
        except OSError as error:
            raise TrickrulesError(_fault(path, error)) from None


def write_all(writers: Mapping[Path, Callable[[BinaryIO], object]]) -> None:
    """Write every file that can be written, and then raise one error for those that cannot."""
    faults, closed_pipe = [], None
    for path, write in writers.items():
        try:
            with replacing(path) as file:
                write(file)
        except BrokenPipeError as error:  # its reader has had enough, which is not a fault
            closed_pipe = error
        except (OSError, TrickrulesError) as error:
            faults.append(_fault(path, error))
    if faults:
        raise TrickrulesError(joined(*faults))
    if closed_pipe:
        raise closed_pipe


def is_standard_output(path: FilePath) -> bool:
    return _descriptor(path) == 1 and not _is_same(path, os.devnull)


@contextmanager
def _draft_of(path: FilePath) -> Iterator[tuple[Path, Path]]:
    """Yield an empty file with the target's folder and permissions, and the target's real path."""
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
    """Return whether a path is only to be written to, and never replaced."""
    return _descriptor(path) is not None or _is_a_device(path)


def _is_a_device(path: FilePath) -> bool:
    file = Path(path)
    return file.exists() and not file.is_file() and not file.is_dir()


def _descriptor(path: FilePath) -> int | None:
    """Return the descriptor that a path such as `/dev/stdout` stands for, if it does."""
    if numbered := re.fullmatch("/(?:dev|proc/self)/fd/([0-9]{1,6})", os.fspath(path)):
        return int(numbered[1])
    for descriptor in (1, 2):
        with suppress(OSError):
            status = os.fstat(descriptor)
            if status.st_ino and os.path.samestat(Path(path).stat(), status):
                return descriptor
    return None


def _open_stream(path: FilePath) -> BinaryIO:
    """Write through an open descriptor, since opening it again would erase what `>>` keeps."""
    if (descriptor := _descriptor(path)) is None:
        return Path(path).open("wb")
    if sys.stdout:
        sys.stdout.flush()
    return os.fdopen(descriptor, "wb", closefd=False)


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
