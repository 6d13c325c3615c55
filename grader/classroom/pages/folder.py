"""A folder with a file for each student: safe names, and nothing of value written over."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import islice
from pathlib import Path

from grader.classroom.pages.render import signature
from grader.files import write_atomically

INDEX = "index"
_LONGEST_STEM = 48
_UNSAFE = re.compile(r"[^\w@.+-]+")
# Windows refuses these whatever follows the first full stop.
_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w)(\.|$)", re.IGNORECASE)
_HEAD_BYTES = 400
_WRITERS = 8


def file_stems(ids: Iterable[str]) -> dict[str, str]:
    """A name for each id that differs from the others even where case and accents are ignored.

    An id that is a good file name keeps it. Any other gets a digest of itself as well.
    """
    stems = {id: _safe(id) for id in ids}
    uses = Counter([INDEX, *map(_as_compared, stems.values())])
    return {
        id: stem if stem == id and uses[_as_compared(stem)] == 1 else f"{stem}~{_digest(id)}"
        for id, stem in stems.items()
    }


def _safe(id: str) -> str:
    stem = _UNSAFE.sub("_", unicodedata.normalize("NFC", id))[:_LONGEST_STEM].strip(".-+")
    return f"_{stem}" if not stem or _DEVICE.match(stem) else stem


def _as_compared(stem: str) -> str:
    return unicodedata.normalize("NFKD", stem.upper().casefold())


def _digest(id: str) -> str:
    return sha256(id.encode(errors="backslashreplace")).hexdigest()[:10]


def write_all(files: Iterable[tuple[Path, bytes]]) -> None:
    """Each write waits for the disk, so several wait together. Few are held at any time."""
    waiting = iter(files)
    with ThreadPoolExecutor(_WRITERS) as writers:
        while batch := dict(islice(waiting, _WRITERS * 4)):
            list(writers.map(write_atomically, batch.keys(), batch.values()))


def is_foreign(path: Path, kind: str) -> bool:
    """Whether something is there that is not a page of ours of this kind."""
    if not path.is_file():
        return path.exists()
    with path.open("rb") as file:
        return signature(kind).encode() not in file.read(_HEAD_BYTES)
