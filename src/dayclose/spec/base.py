"""What the sections of pipeline.yaml have in common."""

import re
from datetime import timedelta
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, WithJsonSchema

_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_DURATION = r"(\d+(?:\.\d+)?)\s*([smhd])"


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _duration(value: object) -> timedelta:
    if isinstance(value, timedelta):
        return value
    if not isinstance(value, str) or not re.fullmatch(rf"(?:{_DURATION}\s*)+", value):
        raise ValueError(f"{value!r} is not a duration; write it like 30s, 10m, 3h or 1h30m")
    return timedelta(seconds=sum(float(count) * _UNIT_SECONDS[unit] for count, unit in re.findall(_DURATION, value)))


def _name(value: str) -> str:
    # Names end up in schemas, Kubernetes labels and Airflow ids, so they meet the strictest of the three.
    if not re.fullmatch(r"[a-z](?:[a-z0-9_]{0,38}[a-z0-9])?", value):
        raise ValueError(
            f"{value!r} is not a usable name; use up to 40 lower-case letters, digits and inner underscores, "
            "starting with a letter"
        )
    return value


Duration = Annotated[timedelta, BeforeValidator(_duration), WithJsonSchema({"type": "string", "examples": ["3h"]})]
Name = Annotated[str, AfterValidator(_name)]
