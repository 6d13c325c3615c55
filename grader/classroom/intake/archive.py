"""Zips, read in place and under limits."""

import io
import lzma
import zipfile
import zlib
from contextlib import suppress

from grader.errors import InputError, Notice
from grader.files import MEGABYTE, decode, too_large
from grader.text import Message

MAX_FILE_BYTES = 256 * MEGABYTE
MAX_UNPACKED_BYTES = 1024 * MEGABYTE
# For one file inside a zip, and for all that a zip inside a zip holds.
MAX_ENTRY_BYTES = 32 * MEGABYTE
MAX_ENTRIES = 100_000
# A locked entry raises RuntimeError, and an unknown way of packing NotImplementedError.
ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
)
ZIP_START = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_NAME_IS_UTF8 = 0x800


def open_zip(data: bytes, file: str) -> zipfile.ZipFile:
    """The sizes that a zip states can be relied on: reading an entry stops at its stated size."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except ZIP_FAULTS as error:
        raise InputError(Notice(Message("intake.bad-zip", cause=str(error)), file)) from error
    if len(archive.infolist()) > MAX_ENTRIES:
        raise InputError(Notice(Message("intake.too-many-entries", limit=f"{MAX_ENTRIES:,}"), file))
    return archive


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, file: str) -> bytes:
    if entry.file_size > MAX_ENTRY_BYTES:
        raise too_large(file, MAX_ENTRY_BYTES)
    try:
        with archive.open(entry) as stream:
            return stream.read(MAX_ENTRY_BYTES)
    except ZIP_FAULTS as error:
        raise InputError(Notice(Message("intake.bad-zip", cause=str(error)), file)) from error


def entry_name(entry: zipfile.ZipInfo) -> str:
    """Windows and macOS write names in their own encodings, without saying so."""
    name = entry.filename
    if not entry.flag_bits & _NAME_IS_UTF8 and not name.isascii():
        with suppress(InputError, UnicodeEncodeError):
            name = decode(name.encode("cp437"), name)
    return name.replace("\\", "/")


def is_workbook(data: bytes, file: str) -> bool:
    if data.startswith(_OLD_OFFICE):
        return True
    return data.startswith(ZIP_START) and not _WORKBOOK_PARTS.isdisjoint(
        open_zip(data, file).namelist()
    )
