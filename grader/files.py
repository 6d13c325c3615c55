"""Reads under a limit, bytes to text, and writes that leave the old file or the whole new one."""

import os
import secrets
from pathlib import Path
from typing import BinaryIO

from grader.errors import InputError, Notice
from grader.text import Message

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252"]
MEGABYTE = 1_000_000


def cannot_read(error: OSError, file: str) -> InputError:
    cause = error.strerror or str(error)
    return InputError(Notice(Message("common.cannot-read", cause=cause), file))


def too_large(file: str, limit: int) -> InputError:
    return InputError(Notice(Message("common.too-large", limit=limit // MEGABYTE), file))


def read_bytes(stream: BinaryIO, file: str, limit: int) -> bytes:
    data = stream.read(limit + 1)
    if len(data) > limit:
        raise too_large(file, limit)
    return data


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_bytes(stream, str(path), limit)
    except OSError as error:
        raise cannot_read(error, str(path)) from error


def read_text(path: Path, limit: int) -> str:
    """Only of a regular file: a pipe that lies in a course's folder would never end."""
    # Unlike Path's, these raise nothing, and leave it to `read_file` to say what is wrong.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        raise InputError(Notice(Message("common.not-a-file"), str(path)))
    return decode(read_file(path, limit), str(path))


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
