"""Moves a release from one environment to the next, by changing one file in Git."""

import difflib
import re
from pathlib import Path
from typing import Any

import yaml

from dayclose.errors import ConfigError

IMAGES = ("airflow", "dbtRunner", "ingest")
_PINNED = r"[^\s@]+@sha256:[0-9a-f]{64}"


def promote(folder: Path, source: str, target: str) -> str:
    """Returns the change, as a diff for the pull request."""
    order_file = folder / "order.yaml"
    order = _read(order_file)
    if not isinstance(order, list):
        raise ConfigError(f"{order_file} should list the environments, like [dev, staging, prod]")
    if unknown := [name for name in (source, target) if name not in order]:
        raise ConfigError(f"there is no environment {unknown[0]}; {order_file} has {', '.join(map(str, order))}")
    if target == order[0]:
        raise ConfigError(f"{target} takes its images from CI, not from {source}")
    if source != (before := order[order.index(target) - 1]):
        raise ConfigError(f"{target} takes only what {before} has; run: dayclose promote {before} {target}")

    images = _pinned_images(folder / source / "images.yaml")
    path = folder / target / "images.yaml"
    if (_read(path) or {}) == {"images": images}:
        return f"{target} already has the images of {source}."
    old = path.read_text()
    new = f"# Written by: dayclose promote {source} {target}\n{yaml.safe_dump({'images': images})}"
    path.write_text(new)
    return "\n".join(difflib.unified_diff(old.splitlines(), new.splitlines(), f"a/{path}", f"b/{path}", lineterm=""))


def _pinned_images(path: Path) -> dict[str, str]:
    content = _read(path)
    images = content.get("images") if isinstance(content, dict) else None
    images = images if isinstance(images, dict) else {}
    if loose := [name for name in IMAGES if not re.fullmatch(_PINNED, str(images.get(name)))]:
        raise ConfigError(
            f"{path}: {', '.join(loose)} should be pinned like NAME@sha256:DIGEST; the three images move together, "
            "and a tag could come to mean another image"
        )
    return {name: images[name] for name in IMAGES}


def _read(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}; run this in the repository, or pass --folder") from None
    except yaml.YAMLError as error:
        raise ConfigError(f"{path}: {error}") from None
