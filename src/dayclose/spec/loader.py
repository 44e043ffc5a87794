"""Reads pipeline.yaml, and reports each mistake with its file, line, key and cause."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from dayclose.errors import ConfigError
from dayclose.spec.pipeline import Pipeline

_CAUSES = {
    "missing": "is required",
    "extra_forbidden": "is not a known key",
    "model_type": "should be a mapping of keys to values",
}
_MAX_VALUES = 50_000
_MAX_CHARACTERS = 2_000_000
_MAX_DEPTH = 50


class _Loader(yaml.SafeLoader):
    def construct_document(self, node: yaml.Node) -> Any:
        _require_bounded(node)
        return super().construct_document(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML keeps the last of two equal keys, which would drop a source or a check without a word.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"{key.value}: appears twice", problem_mark=key.start_mark)
                seen.add(key.value)
                if key.tag == "tag:yaml.org,2002:bool":  # a column may be called `no` or `on`
                    key.tag = "tag:yaml.org,2002:str"
        return super().construct_mapping(node, deep)


def _require_bounded(root: yaml.Node) -> None:
    """Walks the document with its aliases written out, as its readers will. A few lines can stand for a billion."""
    values = characters = 0
    pending = [(root, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, yaml.ScalarNode):
            characters += len(node.value)
        else:
            is_mapping = isinstance(node, yaml.MappingNode)
            children = [child for pair in node.value for child in pair] if is_mapping else node.value
            values += len(children)
            pending += [(child, depth + 1) for child in children]
        if depth > _MAX_DEPTH:
            problem = f"is nested over {_MAX_DEPTH} deep; an alias must not be used inside its own anchor"
        elif values > _MAX_VALUES or characters > _MAX_CHARACTERS:
            problem = (
                f"with its aliases written out, the file has over {_MAX_VALUES:,} keys and values or "
                f"{_MAX_CHARACTERS:,} characters; use fewer aliases inside anchors"
            )
        else:
            continue
        raise yaml.MarkedYAMLError(problem=problem, problem_mark=node.start_mark)


def load_pipeline(location: str | Path) -> Pipeline:
    """Reads the pipeline in a folder, given the folder or its pipeline.yaml."""
    path = Path(location)
    if path.name != "pipeline.yaml":
        path /= "pipeline.yaml"
    try:
        content = path.read_bytes()
        pipeline = Pipeline.model_validate(yaml.load(content, _Loader))
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}; a pipeline is a folder with a pipeline.yaml") from None
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ConfigError(f"{path}{line}: {error.problem}") from None
    except ValidationError as error:
        root = yaml.compose(content, _Loader)
        raise ConfigError("\n".join(_describe(path, root, mistake) for mistake in error.errors())) from None
    except (yaml.YAMLError, ValueError) as error:
        raise ConfigError(f"{path}: {error}") from None
    except RecursionError:
        raise ConfigError(f"{path}: is nested over {_MAX_DEPTH} deep") from None
    pipeline._folder = path.parent.resolve()
    return pipeline


def claimed_name(folder: Path) -> str:
    """The name that a folder means to have, even if its pipeline.yaml does not load. Failing all, its own."""
    try:
        text = (folder / "pipeline.yaml").read_text(encoding="utf-8-sig", errors="replace")
    except OSError:
        return folder.name
    try:
        return str(yaml.load(text, _Loader)["name"])
    except (yaml.YAMLError, ValueError, RecursionError, KeyError, TypeError):
        line = re.search(r"^name:\W*(\w+)", text, re.MULTILINE)
        return line[1] if line else folder.name


def _describe(path: Path, root: yaml.Node | None, mistake: ErrorDetails) -> str:
    location = [part for part in mistake["loc"] if part != "[key]"]
    key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")
    cause = _CAUSES.get(mistake["type"], mistake["msg"].removeprefix("Value error, "))
    return f"{path}:{_line(root, location)}: {key or 'the file'}: {cause}"


def _line(node: yaml.Node | None, location: Sequence[str | int]) -> int:
    line = 0
    for part in location:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == part:
                    node, line = value, key.start_mark.line
    return line + 1
