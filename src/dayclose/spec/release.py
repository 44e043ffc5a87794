"""The digest of a pipeline's code. It reads what a commit holds, and nothing that dbt or a close writes."""

import hashlib
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from dayclose.errors import ConfigError

_GENERATED = ("target", "logs", "dbt_packages", "inbox")


def release_of(folder: Path, project: Path, variables: Mapping[str, Any]) -> str:
    digest = hashlib.sha256((folder / "pipeline.yaml").read_bytes())
    # Files go by the path that leads to them from the project, which is the same wherever the commit is checked out.
    for label, root in {"": project, **_outside_packages(project, variables)}.items():
        for path in _files(root, variables):
            digest.update(Path(label, path.relative_to(root)).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]


@contextmanager
def lock_file_kept(project: Path) -> Iterator[None]:
    """Goes around `dbt deps`, which writes package-lock.yml if it is missing or stale, and would change the release."""
    lock = project / "package-lock.yml"
    before = lock.read_bytes() if lock.exists() else None
    try:
        yield
    finally:
        if before is None:
            lock.unlink(missing_ok=True)
        elif not lock.exists() or lock.read_bytes() != before:
            lock.write_bytes(before)


def _outside_packages(project: Path, variables: Mapping[str, Any]) -> dict[str, Path]:
    """The local packages outside the project, by their path as written. Packages may have packages of their own."""
    packages: dict[str, Path] = {}
    pending = [project]
    while pending:
        package = pending.pop()
        for file in (package / "packages.yml", package / "dependencies.yml"):
            for written in _local_paths(file):
                if written not in packages:
                    # dbt takes every local path from the root project, whichever package names it.
                    packages[written] = (project / Path(_rendered(file, written, variables)).expanduser()).resolve()
                    pending.append(packages[written])
    return {written: path for written, path in packages.items() if not _is_walked(path, project)}


def _is_walked(path: Path, project: Path) -> bool:
    return path.is_relative_to(project) and not any(part[0] == "." for part in path.relative_to(project).parts)


def _local_paths(file: Path) -> list[str]:
    entries = _settings(file).get("packages")
    if not isinstance(entries, list):
        return []
    return [entry["local"] for entry in entries if isinstance(entry, dict) and isinstance(entry.get("local"), str)]


def _files(root: Path, variables: Mapping[str, Any]) -> Iterator[Path]:
    generated: set[Path] = set()
    for parent, folders, files in os.walk(root, followlinks=True):
        folder = Path(parent)
        walked_through = (above.resolve() for above in folder.parents if above.is_relative_to(root))
        if folder.is_symlink() and folder.resolve() in walked_through:
            folders.clear()  # a link back up the tree
            continue
        if "dbt_project.yml" in files or "pipeline.yaml" in files:
            generated.update(_generated_in(folder, variables))
        folders[:] = [name for name in sorted(folders) if _counts(name) and folder / name not in generated]
        for name in sorted(files):
            if _counts(name) and (folder / name).is_file():
                yield folder / name


def _counts(name: str) -> bool:
    return name == ".dbtignore" or not (name.startswith(".") or name == "__pycache__")


def _generated_in(folder: Path, variables: Mapping[str, Any]) -> list[Path]:
    file = folder / "dbt_project.yml"
    settings = _settings(file)
    named = [str(settings[key]) for key in ("target-path", "log-path") if key in settings]
    if "packages-install-path" in settings:
        named.append(_rendered(file, str(settings["packages-install-path"]), variables))
    return [Path(os.path.normpath(folder / name)) for name in (*_GENERATED, *named)]


def _settings(file: Path) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(file.read_bytes())
    except (OSError, yaml.YAMLError):
        return {}  # dbt describes the mistake
    return settings if isinstance(settings, dict) else {}


def _rendered(file: Path, path: str, variables: Mapping[str, Any]) -> str:
    if "{" not in path:
        return path
    from jinja2 import StrictUndefined, TemplateError
    from jinja2.sandbox import ImmutableSandboxedEnvironment

    def env_var(name: str, default: Any = None) -> Any:
        return os.environ[name] if default is None else os.getenv(name, default)

    def var(name: str, default: Any = None) -> Any:
        return variables[name] if default is None else variables.get(name, default)

    try:
        template = ImmutableSandboxedEnvironment(undefined=StrictUndefined).from_string(path)
        return template.render(env_var=env_var, var=var)
    except (TemplateError, KeyError, TypeError):
        raise ConfigError(
            f"{file}: cannot tell which folder {path} is, and every phase must know; "
            "write the path out, or give env_var a default"
        ) from None
