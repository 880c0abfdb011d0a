"""Write files whole or not at all, and take fingerprints of what is stored."""

import hashlib
import json
import uuid
from pathlib import Path

from one_neuron.errors import CourseworkError

OLD_COPIES = "old_copies"  # the folder in which `update` and `reset` keep a learner's old files


def digest(*parts: object) -> str:
    """A short fingerprint of plain values. Stored marks depend on it, so it must never change."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


def file_digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new one."""
    data = content.encode() if isinstance(content, str) else content
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        # Windows will not replace a file that is open in a spreadsheet, so ask only if need be.
        if not (path.is_file() and path.read_bytes() == data):
            draft.write_bytes(data)
            draft.replace(path)
    except PermissionError as error:
        raise CourseworkError(
            f"Cannot write {path}. If it is open in another program, close it and run this again."
        ) from error
    finally:
        draft.unlink(missing_ok=True)


def write_under_digest(folder: Path, pattern: str, data: bytes) -> str:
    """Write a file whose name has its digest in place of `{}`, so that no cached copy is stale."""
    write_whole(folder / (name := pattern.format(file_digest(data)[:12])), data)
    return name
