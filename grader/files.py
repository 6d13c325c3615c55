"""Bytes to text, and writes that leave either the old file or the whole new one."""

import os
import secrets
from pathlib import Path

from grader.errors import InputError, Notice
from grader.text import Message

ENCODINGS = ["utf_8", "utf_16", "cp949", "cp1252"]


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=ENCODINGS).best()
    if best is None:
        raise InputError(Notice(Message("common.not-text"), name))
    return str(best)


def write_atomically(path: Path, data: bytes) -> None:
    scratch = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        cause = error.strerror or str(error)
        raise InputError(Notice(Message("common.cannot-write", cause=cause), str(path))) from error
