"""JSON Schemas for editors, generated from the types that loading uses."""

from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from grader.catalog.parts import RECORDED
from grader.catalog.specs import ChapterSpec, ExerciseSpec, ItemSpec, QuizSpec
from grader.models.custom.spec import OwnModelSpec
from grader.models.registry import builtin_names
from grader.questions.registry import spec_classes

_SPECS: dict[str, type[BaseModel]] = {
    "exercise": ExerciseSpec,
    "quiz": QuizSpec,
    "chapter": ChapterSpec,
}
_SCALAR = {"type": ["string", "number"]}


class _Generator(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> JsonSchemaValue:
        """An editor's YAML takes `1` and `9.10` for numbers. To us they are text."""
        return dict(_SCALAR)

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema(kind: str) -> dict[str, Any]:
    """For an `exercise`, a `quiz` or a `chapter`."""
    definitions: dict[str, Any] = {}

    def schema_of(spec: type[BaseModel]) -> dict[str, Any]:
        schema = spec.model_json_schema(schema_generator=_Generator)
        definitions.update(schema.pop("$defs", {}))
        return {key: schema[key] for key in schema if key not in ("title", "description")}

    schema = schema_of(_SPECS[kind])
    keys = schema["properties"]
    if kind == "exercise":
        parts = {ask: schema_of(spec) for ask, spec in spec_classes().items() if ask != RECORDED}
        for ask, part in parts.items():
            part["properties"]["ask"] = {"const": ask}
        keys["model"]["anyOf"] = [{"enum": list(builtin_names())}, schema_of(OwnModelSpec)]
        keys["parts"] |= _list_of({"enum": list(parts)}, *parts.values())
    elif kind == "quiz":
        keys["exercises"] |= _list_of(_SCALAR, schema_of(ItemSpec))
    head = {"$schema": GenerateJsonSchema.schema_dialect, "title": f"mlequiz {kind}"}
    return head | schema | ({"$defs": definitions} if definitions else {})


def _list_of(*alternatives: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": {"anyOf": list(alternatives)}}
