"""An exercise file to an `Exercise`, with every problem in it found at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.catalog.arrays import line_in_values
from grader.catalog.course import not_an_exercise
from grader.catalog.datafile import DataFile, locate, read_data_file
from grader.catalog.fields import id_of, listed
from grader.catalog.names import NEARLY, excerpt, match, nearest, suggestion
from grader.catalog.parts import read_parts, rejoin_ranges
from grader.catalog.samples import read_counts, read_draw, read_known, read_values, takes_rows
from grader.catalog.shaping import Reading
from grader.catalog.specs import ExerciseSpec
from grader.catalog.yamlnodes import Node
from grader.catalog.yamltext import Document, child
from grader.derive.sample import Sample
from grader.errors import AuthorError, InputError, KeyPath, Notice
from grader.models.base import Model
from grader.models.registry import builtin, builtin_names
from grader.questions.exercise import Draw, Exercise
from grader.questions.spec import PartSpec, text_of
from grader.text import Message, join

SOURCES = ("data", "counts", "data_file", "draw")

_TYPED_DATA = ("data", "counts")
_OTHER_NUMBERS = ("data_file", "draw", "known", "censored")


@dataclass(frozen=True, eq=False)
class FiledExercise(Exercise):
    """An exercise whose observations stand in another file."""

    data_file: DataFile | None = None

    def located(self, error: AuthorError) -> InputError:
        if self.data_file and error.path[:1] == ("data",) and len(error.path) > 1:
            line = self.data_file.lines[int(error.path[1])]
            error = AuthorError(Notice(error.message, self.data_file.name, line).text, error.path)
        return super().located(error)


@dataclass(frozen=True)
class Draft:
    """As much of an exercise as is sound, so that `check` can go on to its other problems."""

    exercise: Exercise | None
    notices: tuple[Notice, ...]
    warnings: tuple[Notice, ...] = ()
    # Observations that could not be read were left out.
    lacks_data: bool = False


def load_exercise(document: Document, root: Path | None) -> Exercise:
    """`root` is the course folder, outside which no file is read. With None, none is."""
    draft = draft_exercise(document, root)
    if draft.notices or draft.exercise is None:
        raise InputError(draft.notices)
    return draft.exercise


def draft_exercise(document: Document, root: Path | None) -> Draft:
    if not isinstance(document.root.value, dict):
        return Draft(None, (*document.faults, not_an_exercise(document)))
    loader = _Loader(document, root)
    exercise = loader.exercise()
    notices = sorted(loader.reading.notices, key=lambda notice: notice.line or 0)
    return Draft(exercise, tuple(notices), tuple(loader.warnings), loader.is_unsound(*_TYPED_DATA))


class _Loader:
    def __init__(self, document: Document, root: Path | None) -> None:
        self.document = document
        self.root = root
        self.reading = Reading(document)
        self.warnings: list[Notice] = []
        self.keys: dict[str, Any] = self.reading.keys(ExerciseSpec, document.root, ())
        self.data_file: DataFile | None = None
        # The place under `data`, or the key under `counts`, of each sound observation.
        self.value_places: list[str | int] = []
        # The place in the file of each sound part.
        self.part_places: list[int] = []

    def exercise(self) -> Exercise | None:
        reading = self.reading
        spec = reading.validate(ExerciseSpec, self.keys, ()) or ExerciseSpec.model_construct()
        model = self._model()
        parts = self._parts(model)
        given = self._source(model)
        known_node, draw_node = self._node("known"), child(self.document.root, "draw")
        known = read_known(reading, known_node, model) if known_node and model else {}
        draw = read_draw(reading, draw_node, model) if draw_node and model else None
        sample = None if given == "draw" else self._sample(given, spec, model)
        if not self._is_posable(model, sample, draw, parts):
            return None
        return FiledExercise(
            id=id_of(self.document),
            title=text_of(spec.title) or id_of(self.document),
            prompt=text_of(spec.prompt),
            topics=listed(self.document, "topics"),
            model=model,
            known=known,
            sample=sample if model else None,
            draw=draw if given == "draw" else None,
            parts=parts,
            guided=spec.guided,
            document=self.keys,
            file=self.document.file,
            line_of=self._line_finder(given, takes_rows(model)),
            data_file=self.data_file,
        )

    def _node(self, key: str) -> Node | None:
        node = child(self.document.root, key)
        return node if node and node.value != "" else None

    def _is_posable(
        self, model: Model | None, sample: Sample | None, draw: Draw | None, parts: tuple[Any, ...]
    ) -> bool:
        """Whether posing it could find anything but echoes of the problems already noted."""
        if model is None:
            return bool(parts) and not self.is_unsound("model")
        return (sample is not None or draw is not None) and not self.is_unsound(*_OTHER_NUMBERS)

    def is_unsound(self, *keys: str) -> bool:
        return any(path[0] in keys for path in self.reading.excused if path)

    def _line_finder(self, given: str, in_rows: bool) -> Callable[[KeyPath], int | None]:
        document, value_places, part_places = self.document, self.value_places, self.part_places

        def line_of(path: KeyPath) -> int | None:
            key, place = (*path, None, None)[:2]
            if key == "data":
                typed = value_places[place : place + 1] if isinstance(place, int) else []
                path = (given, *typed, *path[2:])
                if given == "data":
                    return line_in_values(document, path, in_rows)
            elif key == "parts" and isinstance(place, int) and place < len(part_places):
                path = ("parts", part_places[place], *path[2:])
            elif key == "known" and not child(document.root, "known"):
                path = ("model",)
            return document.line_of(path)

        return line_of

    def _model(self) -> Model | None:
        node = self._node("model")
        if node is None:
            needs_model = any(map(self._node, _TYPED_DATA + _OTHER_NUMBERS)) or not self._node(
                "parts"
            )
            if needs_model and ("model",) not in self.reading.excused:
                self.reading.note(Message("catalog.no-model"), ("model",))
            return None
        if isinstance(node.value, dict):
            return self._own_model(node)
        typed = self.document.raw(node)
        if name := match(typed, builtin_names()):
            self.keys["model"] = name
            return builtin(name)
        unknown = Message("catalog.unknown-model", name=excerpt(typed))
        self.reading.note(join((unknown, suggestion(typed, builtin_names())), "; "), ("model",))
        # The file is refused either way, but its other problems can still be found.
        meant = nearest(typed, builtin_names(), NEARLY)
        return builtin(meant) if meant else None

    def _own_model(self, node: Node) -> Model | None:
        from grader.models.custom.build import own_model
        from grader.models.custom.spec import OwnModelSpec

        before = len(self.reading.notices)
        keys = self.keys["model"] = rejoin_ranges(self.reading.keys(OwnModelSpec, node, ("model",)))
        spec = self.reading.validate(OwnModelSpec, keys, ("model",))
        if spec is None or len(self.reading.notices) > before:
            return None
        try:
            return own_model(spec)
        except AuthorError as error:
            self.reading.note_error(error)
            self.reading.excused.add(("model",))
            return None

    def _source(self, model: Model | None) -> str:
        """Which key gives the data."""
        given = [key for key in SOURCES if child(self.document.root, key)]
        given = [key for key in given if key == "draw" or self._node(key)]
        for key in given[1:]:
            self.reading.note(Message("catalog.two-sources", key=key, other=given[0]), (key,))
        if given == ["draw"] and self._node("censored"):
            self.reading.note(
                Message("catalog.two-sources", key="censored", other="draw"), ("draw",)
            )
        mistyped = any((key,) in self.reading.excused for key in SOURCES)
        if model and not (given or mistyped or self._node("censored")):
            self.reading.note(Message("catalog.no-data"), ("data",))
        return given[0] if given else "data"

    def _sample(self, given: str, spec: ExerciseSpec, model: Model | None) -> Sample | None:
        node, censored = self._node(given), self._node("censored")
        sample = Sample(())
        if node and given == "counts":
            sample, self.value_places = read_counts(self.reading, node)
        elif node and given == "data":
            values = read_values(self.reading, node, "data", takes_rows(model))
            sample, self.value_places = Sample(tuple(values.values())), list(values)
        elif spec.data_file:
            sample = Sample(self._filed_values(spec.data_file, model))
        if censored:
            times = tuple(read_values(self.reading, censored, "censored", in_rows=False).values())
            if any(isinstance(time, tuple) for time in times):
                self.reading.note(Message("catalog.data.nested"), ("censored",))
            sample = replace(sample, censored=times)
        return sample if node or censored else None

    def _filed_values(self, name: str, model: Model | None) -> tuple[Any, ...]:
        try:
            if self.root is None:
                raise InputError(Notice(Message("catalog.file.outside", name=excerpt(name))))
            path = locate(name, Path(self.document.file).parent, self.root)
            self.data_file = read_data_file(path, takes_rows(model))
        except InputError as error:
            for notice in error.notices:
                self.reading.note(notice.text, ("data_file",))
            return ()
        line = self.document.line_of(("data_file",))
        self.warnings += [Notice(w.text, self.document.file, line) for w in self.data_file.warnings]
        return tuple(self.data_file.values)

    def _parts(self, model: Model | None) -> tuple[PartSpec, ...]:
        node = self._node("parts")
        parameters = model.parameter_names if model else ()
        parts = read_parts(self.reading, node, parameters, self.root is None) if node else []
        self.part_places = [part.place for part in parts]
        if node:
            self.keys["parts"] = [part.keys for part in parts]
        return tuple(part.spec for part in parts)
