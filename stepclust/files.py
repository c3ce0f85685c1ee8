"""Writing a file, or a set of files, whole or not at all."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from stepclust.errors import InputError

Content = str | bytes | Iterable[str]


def require_writable(path: Path, *, replace: bool) -> None:
    """Refuse now what would be refused after the work is done."""
    if not replace:
        refuse_existing(path)
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")


def refuse_existing(path: Path) -> None:
    if path.is_file():
        raise InputError(f"{path} already exists; add --force to replace it.")


def write_whole(path: Path, content: Content, *, replace: bool = False) -> None:
    write_set({path: content}, replace=replace)


def write_set(contents: Mapping[Path, Content], *, replace: bool = False, stale: Collection[Path] = ()) -> None:
    """Write every file and remove the `stale` ones, or else leave them all as they were.

    Each is drafted beside its place, and none is renamed into place until all are drafted.
    """
    if not replace:
        for path in [*contents, *stale]:
            refuse_existing(path)
    drafts: dict[Path, Path] = {}
    with _exiting_when_terminated():
        try:
            for path, content in contents.items():
                with _failing_as(path):
                    if path.exists() and not path.is_file():
                        _write(path, content)  # a device or a pipe, such as /dev/null, is never renamed over
                        continue
                    target = Path(os.path.realpath(path))
                    draft = drafts.setdefault(target, _hidden_beside(target))
                    _write(draft, content)
                    if target.exists():
                        draft.chmod(target.stat().st_mode)
            _put_in_place(drafts, stale)
        finally:
            _remove(drafts.values())


def _write(path: Path, content: Content) -> None:
    chunks = [content] if isinstance(content, str | bytes) else content
    with open(path, "wb") as file:
        for chunk in chunks:
            file.write(chunk if isinstance(chunk, bytes) else chunk.encode(errors="replace"))


def _put_in_place(drafts: Mapping[Path, Path], stale: Collection[Path]) -> None:
    """The last rename settles it. Until then the old files are only set aside, and can be put back."""
    earlier = list(drafts)[:-1]
    aside = {path: _hidden_beside(path) for path in [*stale, *earlier] if path.exists()}
    try:
        for old, new in [*aside.items(), *((draft, target) for target, draft in drafts.items())]:
            with _failing_as(old if old in aside else new):
                old.replace(new)
    finally:
        if any(draft.exists() for draft in drafts.values()):
            _remove(target for target in earlier if not drafts[target].exists())
            for path, hidden in aside.items():
                if hidden.exists():
                    hidden.replace(path)
        _remove(aside.values())


def _hidden_beside(path: Path) -> Path:
    return path.with_name(f".stepclust-{os.urandom(6).hex()}.tmp")


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


@contextmanager
def _failing_as(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


@contextmanager
def _exiting_when_terminated() -> Iterator[None]:
    """These signals end Python on the spot. As an exception, they let each `finally` tidy up first."""
    import signal
    import threading

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    endings = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    unhandled = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    if threading.current_thread() is not threading.main_thread():
        unhandled = []  # only the main thread may set a handler
    try:
        for number in unhandled:
            signal.signal(number, leave)
        yield
    finally:
        for number in unhandled:
            signal.signal(number, signal.SIG_DFL)
