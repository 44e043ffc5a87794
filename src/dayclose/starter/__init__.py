"""Makes a team's own repository around a dbt project."""

import re
import shutil
from pathlib import Path
from string import Template

import yaml

from dayclose.errors import ConfigError
from dayclose.spec.loader import load_pipeline
from dayclose.starter.wheel import write_wheel

_HERE = Path(__file__).parent
# A wheel holds the platform's files beside this one; a checkout holds them at its root.
_KIT = _HERE / "kit" if (_HERE / "kit").is_dir() else _HERE.parents[2]
_RELEASED = ("charts/dayclose", "dags", "images", "docs/runbooks")
_NOT_FOR_GIT = ("target", "logs", "dbt_packages", "profiles.yml", "venv", "env")


def create(root: Path, dbt: Path | None, name: str | None, schema: str | None) -> Path:
    """Returns the pipeline's folder. If anything is wrong, nothing is left behind."""
    existed = root.exists()
    if existed and not (root.is_dir() and all(each.name == ".git" for each in root.iterdir())):
        raise ConfigError(f"{root} is not empty; name a new folder, or bring it up to date with --upgrade")
    project = dbt or _HERE / "files" / "dbt"
    name = name or re.sub("[^a-z0-9]+", "_", _project_name(project).lower())[:40].strip("_")
    if not re.fullmatch(r"\w+", name):
        raise ConfigError(f"{name!r} is not a usable name; give --name with letters, digits and underscores")
    folder = root / "pipelines" / name
    try:
        _copy_project(project, folder / "dbt", root)
        _write(
            folder / "pipeline.yaml", "pipeline.yaml", name=name, schema=yaml.safe_dump([schema or name])[2:].strip()
        )
        load_pipeline(folder)
        _write(root / "README.md", "README.md", name=name)
        _write(root / ".gitignore", "gitignore")
        _write(root / ".dockerignore", "dockerignore")
        _copy_release(root)
        _copy_settings(root)
    except BaseException:
        for made in [each for each in root.iterdir() if each.name != ".git"] if existed else [root]:
            made.unlink() if made.is_file() else shutil.rmtree(made, ignore_errors=True)
        raise
    return folder


def upgrade(root: Path) -> None:
    """Replaces what belongs to a release of dayclose, and leaves what belongs to the team."""
    if not list(root.glob("vendor/dayclose-*.whl")):
        raise ConfigError(f"{root} was not made by dayclose init, so there is nothing to upgrade")
    shutil.rmtree(root / "charts/dayclose", ignore_errors=True)
    for wheel in root.glob("vendor/dayclose-*.whl"):
        wheel.unlink()
    _copy_release(root)


def _project_name(project: Path) -> str:
    settings = project / "dbt_project.yml"
    try:
        return str(yaml.safe_load(settings.read_bytes())["name"])
    except OSError as error:
        raise ConfigError(f"--dbt: {settings}: {error.strerror}") from None
    except (yaml.YAMLError, KeyError, TypeError):
        raise ConfigError(f"--dbt: {settings} does not give the project's name") from None


def _copy_project(project: Path, target: Path, root: Path) -> None:
    _project_name(project)

    def is_left_out(path: Path) -> bool:
        is_hidden = path.name.startswith(".") and path.name != ".dbtignore"
        return is_hidden or (path.parent == project and path.name in _NOT_FOR_GIT) or path.resolve() == root.resolve()

    shutil.copytree(project, target, ignore=lambda folder, names: [n for n in names if is_left_out(Path(folder, n))])


def _copy_release(root: Path) -> None:
    for part in _RELEASED:
        shutil.copytree(_KIT / part, root / part, ignore=shutil.ignore_patterns("__pycache__"), dirs_exist_ok=True)
    wheel = write_wheel(root / "vendor")
    _replace(root / "images/dbt-runner/Dockerfile", "DAYCLOSE=/source\n", f"DAYCLOSE=/source/vendor/{wheel.name}\n")


def _copy_settings(root: Path) -> None:
    for part in ("secrets", "environments/staging", "environments/prod", ".github"):
        shutil.copytree(_KIT / part, root / part)
    shutil.copy(_KIT / "environments/order.yaml", root / "environments")
    # This repository's dev runs beside throwaway services. A team's is like its staging.
    for path in shutil.copytree(root / "environments/staging", root / "environments/dev").iterdir():
        path.write_text(path.read_text().replace("staging", "dev"))
    shutil.copy(_KIT / "environments/dev/images.yaml", root / "environments/dev")
    steps = (
        "- run: pip install --constraint images/dbt-runner/requirements.txt vendor/dayclose-*.whl\n"
        "      - run: dayclose chore each-pipeline check\n"
    )
    _replace(root / ".github/workflows/release.yaml", "- run: make test\n", steps)


def _replace(path: Path, old: str, new: str) -> None:
    before, found, after = path.read_text().partition(old)
    assert found, f"{path} has no {old!r}"
    path.write_text(before + new + after)


def _write(path: Path, template: str, **values: str) -> None:
    path.write_text(Template((_HERE / "files" / template).read_text()).substitute(values))
