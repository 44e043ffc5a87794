"""Which folders are pipelines, and which folder owns a name. Everything that lists pipelines asks here."""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dayclose.errors import ConfigError
from dayclose.spec.loader import claimed_name, load_pipeline
from dayclose.spec.pipeline import Pipeline


@dataclass
class Discovery:
    pipelines: dict[str, Pipeline] = field(default_factory=dict)
    """By name: those that load, and own their name."""
    broken: dict[Path, str] = field(default_factory=dict)
    """What is wrong with each other folder."""


def discover_pipelines() -> Discovery:
    found = Discovery()
    loaded: list[tuple[Path, Pipeline]] = []
    claims: dict[str, list[Path]] = defaultdict(list)
    for folder in _folders():
        try:
            pipeline = _load(folder)
        except ConfigError as error:
            found.broken[folder] = str(error)
            # It keeps its claim, so that a mistake in a pipeline does not hand its name to a copy.
            claims[claimed_name(folder)].append(folder)
        else:
            loaded.append((folder, pipeline))
            claims[pipeline.name].append(folder)
    for folder, pipeline in loaded:
        rivals = [other for other in claims[pipeline.name] if other != folder]
        if conflict := _conflict(folder, pipeline.name, rivals):
            found.broken[folder] = conflict
        else:
            found.pipelines[pipeline.name] = pipeline
    return found


def find_pipeline(name: str) -> Pipeline:
    # The folder that bears a name always owns it, so the others need not be read.
    with suppress(ConfigError):
        for folder in _folders():
            if folder.name == name and (pipeline := _load(folder)).name == name:
                return pipeline
    if owner := discover_pipelines().pipelines.get(name):
        return owner
    raise ConfigError(f"this release has no sound pipeline called {name}")


def require_own_name(pipeline: Pipeline) -> None:
    """Refuses a folder among the pipelines, even one that is left out, whose name is not its alone to use."""
    if pipeline.folder.parent != _root().resolve() or pipeline.folder.name == pipeline.name:
        return
    others = [folder for folder in _folders() if folder.resolve() != pipeline.folder]
    rivals = [folder for folder in others if claimed_name(folder) == pipeline.name]
    if conflict := _conflict(pipeline.folder, pipeline.name, rivals):
        raise ConfigError(conflict)


def _root() -> Path:
    return Path(os.getenv("DAYCLOSE_PIPELINES", "pipelines"))


def _folders() -> list[Path]:
    return sorted(path for path in _root().glob("*") if path.is_dir() and path.name[0] not in "._")


def _load(folder: Path) -> Pipeline:
    pipeline = load_pipeline(folder)
    if pipeline.name.startswith("dayclose_") or pipeline.name.endswith(("__deadline", "__follow")):
        raise ConfigError(f"{folder}: the name {pipeline.name} is kept for one of dayclose's own DAGs")
    return pipeline


def _conflict(folder: Path, name: str, rivals: list[Path]) -> str | None:
    if not rivals or folder.name == name:
        return None
    for rival in rivals:
        if rival.name == name:
            return f"{folder}: the name {name} is taken by {rival}"
    return (
        f"{folder}: the name {name} is also claimed by {rivals[0]}; change one name, or call its owner's folder {name}"
    )
