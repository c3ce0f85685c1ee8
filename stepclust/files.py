"""Writing a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path

from stepclust.errors import InputError


def refuse_existing(path: Path) -> None:
    if path.is_file():
        raise InputError(f"{path} already exists; add --force to replace it.")


def write_whole(path: Path, content: str | bytes | Iterable[str], *, replace: bool = False) -> None:
    """Write beside `path` and then rename, so that a failure leaves the old file as it was."""
    if not replace:
        refuse_existing(path)
    chunks = [content] if isinstance(content, str | bytes) else content
    # A device or a pipe, such as /dev/null, must be written to and never renamed over.
    special = path.exists() and not path.is_file()
    target = Path(os.path.realpath(path))
    draft = path if special else target.with_name(f".stepclust-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "wb") as file:
            for chunk in chunks:
                file.write(chunk if isinstance(chunk, bytes) else chunk.encode(errors="replace"))
        if not special:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if not special and os.path.exists(draft):
            draft.unlink()
