"""Packs the installed dayclose as a wheel, so that a team's images need no index and no access to its source."""

from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

import dayclose

_EXAMPLES = "demo/pipelines/"


def write_wheel(folder: Path) -> Path:
    installed, package = distribution("dayclose"), Path(dayclose.__file__).parent
    folder.mkdir(exist_ok=True)
    path = folder / f"dayclose-{installed.version}-py3-none-any.whl"
    with WheelFile(path, "w") as wheel:
        for file in sorted(package.rglob("*")):
            name = file.relative_to(package).as_posix()
            if file.is_file() and "__pycache__" not in name and not name.startswith(_EXAMPLES):
                wheel.write(str(file), f"dayclose/{name}")
        for name in ("METADATA", "WHEEL", "entry_points.txt"):
            wheel.writestr(f"dayclose-{installed.version}.dist-info/{name}", installed.read_text(name) or "")
    return path
