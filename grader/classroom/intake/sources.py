"""Walks files, folders and zips, and says who uploaded what."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from grader.catalog.folders import files_under, reading_order
from grader.catalog.submission import Submission
from grader.classroom.intake import archive, formats
from grader.classroom.intake.table import Table
from grader.classroom.intake.unread import HEAD, unread
from grader.errors import InputError, Notice
from grader.files import read_bytes, read_file, too_large
from grader.text import Message

STANDARD_INPUT = "<stdin>"
_READABLE = (
    *formats.YAML,
    *formats.JSON,
    *formats.DELIMITED,
    *formats.WORKBOOK,
    ".txt",
    ".zip",
    "",
)
_LITTER = re.compile(r"(^|/)(\.[^/.]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)")
_UPLOADERS = (
    # Moodle, then Canvas. Neither number is a student's.
    re.compile(r"(?:^|/)(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_"),
    re.compile(r"(?:^|/)(?P<name>[^/_]+)(?P<late>_(?i:late))?_(?P<id>\d+)_(?:\d+_|text\.|link\.)"),
)
# What everyone is called when marking is anonymous.
_MASKED = ("Participant", "참여자")
# A header that only this program's own rows, gradebooks and lists of held rows have.
_OWN_OUTPUT = "max_points"


class Upload(NamedTuple):
    file: str
    # Who a learning system says handed it in.
    name: str = ""
    id: str = ""
    late: bool = False


@dataclass
class Sources:
    notices: list[Notice]
    # Files that are in use as something else, such as the roster, should a folder hold them.
    reserved: set[Path]
    # Every file that may hold answers, so that none is written over.
    inputs: list[Path] = field(default_factory=list)

    def read(self, source: Path | BinaryIO) -> Iterator[tuple[Table | Submission, Upload]]:
        if not isinstance(source, Path):
            load = partial(read_bytes, source, STANDARD_INPUT, archive.MAX_FILE_BYTES)
            yield from self._file(load, Upload(STANDARD_INPUT))
        elif source.is_dir():
            yield from self._folder(source)
        else:
            self.inputs.append(source)
            upload = _upload(str(source), "/".join(source.parts[-2:]))
            yield from self._file(partial(read_file, source, archive.MAX_FILE_BYTES), upload)

    def _folder(self, folder: Path) -> Iterator[tuple[Table | Submission, Upload]]:
        files, notices = files_under(folder)
        self.notices += notices
        if not files:
            self.notices.append(Notice(Message("intake.nothing-inside"), str(folder)))
        for file in files:
            name = file.relative_to(folder).as_posix()
            if file.resolve() in self.reserved or not self._is_wanted(name, str(file)):
                continue
            if not file.is_file():
                self.notices.append(Notice(Message("intake.not-read"), str(file)))
                continue
            self.inputs.append(file)
            load = partial(read_file, file, archive.MAX_FILE_BYTES)
            for found in self._file(load, _upload(str(file), name)):
                if (
                    isinstance(found[0], Table)
                    and found[0].rows
                    and _OWN_OUTPUT in found[0].rows[0]
                ):
                    self.notices.append(Notice(Message("intake.own-output"), str(file)))
                    self.inputs[-1:] = [kept for kept in self.inputs[-1:] if kept != file]
                else:
                    yield found

    def _is_wanted(self, name: str, file: str) -> bool:
        if _LITTER.search(name):
            return False
        if PurePosixPath(name).suffix.lower() not in _READABLE:
            self.notices.append(Notice(Message("intake.not-read"), file))
            return False
        return True

    def _file(
        self, load: Callable[[], bytes], upload: Upload, depth: int = 0
    ) -> Iterator[tuple[Table | Submission, Upload]]:
        data = b""
        try:
            data = load()
            if data.startswith(archive.ZIP_START) and not archive.is_workbook(data, upload.file):
                yield from self._zip(data, upload, depth)
                return
            for found in formats.contents(data, upload.file, self.notices, upload.name):
                yield found, upload
        except InputError as error:
            head = data[:HEAD].decode(errors="replace")
            self.notices += [unread(notice, head, upload.name) for notice in error.notices]

    def _zip(
        self, data: bytes, outer: Upload, depth: int
    ) -> Iterator[tuple[Table | Submission, Upload]]:
        if depth > 1:
            raise InputError(Notice(Message("intake.too-deep"), outer.file))
        zipped = archive.open_zip(data, outer.file)
        named = [(archive.entry_name(entry), entry) for entry in zipped.infolist()]
        entries = [(name, entry) for name, entry in named if not name.endswith("/")]
        if not entries:
            raise InputError(Notice(Message("intake.nothing-inside"), outer.file))
        entries.sort(key=lambda pair: reading_order(Path(pair[0])))
        entries = [pair for pair in entries if self._is_wanted(pair[0], f"{outer.file}/{pair[0]}")]
        limit = archive.MAX_ENTRY_BYTES if depth else archive.MAX_UNPACKED_BYTES
        sizes = (entry.file_size for _, entry in entries)
        if sum(size for size in sizes if size <= archive.MAX_ENTRY_BYTES) > limit:
            raise too_large(outer.file, limit)
        for name, entry in entries:
            file = f"{outer.file}/{name}"
            upload = outer._replace(file=file) if outer.id else _upload(file, name)
            load = partial(archive.read_entry, zipped, entry, file)
            yield from self._file(load, upload, depth + 1)


def _upload(file: str, name: str) -> Upload:
    for pattern in _UPLOADERS:
        if match := pattern.search(unicodedata.normalize("NFC", name)):
            who = f"{match['name']} {match['id']}" if match["name"] in _MASKED else match["name"]
            return Upload(file, who, match["id"], bool(match.groupdict().get("late")))
    return Upload(file)
