"""Bytes to text, and writes that leave either the old file or the whole new one."""

import os
import secrets
from pathlib import Path

from grader.errors import InputError, Notice
from grader.text import Message

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252"]


def decode(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False
    )
    try:
        return data.decode(found["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise InputError(Notice(Message("common.not-text"), name)) from error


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
