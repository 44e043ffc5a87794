"""pipeline.yaml's JSON Schema, for editors."""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from dayclose.spec.pipeline import Pipeline


class _Described(GenerateJsonSchema):
    """Reads the fields' docstrings here, as pydantic would do it at every start of every command."""

    def model_schema(self, schema: Any) -> dict[str, Any]:
        generated, model = super().model_schema(schema), schema["cls"]
        for section in (each for each in model.__mro__ if each.__module__.startswith("dayclose")):
            (definition,) = ast.parse(inspect.getsource(section)).body
            for statement, following in pairwise(getattr(definition, "body", [])):
                match statement, following:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                        key = getattr(model.model_fields.get(name), "alias", None) or name
                        generated.get("properties", {}).get(key, {})["description"] = inspect.cleandoc(text)
        return generated


def json_schema() -> dict[str, Any]:
    return {"$schema": _Described.schema_dialect, **Pipeline.model_json_schema(schema_generator=_Described)}
