"""What the sections of pipeline.yaml have in common."""

import re
import string
from datetime import date, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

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


def _timezone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone; write it like Asia/Ho_Chi_Minh") from None


def fill_date(template: str, day: date) -> str:
    return template.format(date=day)


def _template(text: str) -> str:
    if any(field not in (None, "date") or "{" in (spec or "") for _, field, spec, _ in string.Formatter().parse(text)):
        raise ValueError(f"{text!r}: only the date can be filled in, like {{date}} or {{date:%Y%m%d}}")
    return text


def exactly_one(section: Section, *keys: str) -> None:
    if sum(getattr(section, key) is not None for key in keys) != 1:
        raise ValueError(f"needs exactly one of {', '.join(keys)}")


Duration = Annotated[timedelta, BeforeValidator(_duration), WithJsonSchema({"type": "string", "examples": ["3h"]})]
Name = Annotated[str, AfterValidator(_name)]
Template = Annotated[str, AfterValidator(_template)]
TimeZone = Annotated[str, AfterValidator(_timezone)]
