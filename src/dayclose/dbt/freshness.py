"""Judges sources by the `freshness` that the project declares for them."""

from datetime import datetime, timedelta
from typing import Any

from dbt_common.exceptions import DbtBaseException

from dayclose.dbt import internals
from dayclose.dbt.execution import is_passing_fault
from dayclose.dbt.project import Project
from dayclose.errors import PassingFault
from dayclose.plan.subject import CheckResult

_STATUSES = {"pass": "pass", "warn": "warn", "error": "fail"}


def check_freshness(project: Project, clocks: dict[str, datetime | None]) -> list[CheckResult]:
    """`clocks` has the sources to judge, each with the time to judge it at, or None for now."""
    sources = [project.manifest.sources[key] for key in clocks]
    return [_check(project, each, clocks[each.unique_id]) for each in sources if _is_declared(each)]


def _is_declared(source: Any) -> bool:
    """PostgreSQL keeps no time of the last change, so dbt cannot judge a source that names no field."""
    return bool(source.freshness and (source.loaded_at_field or source.loaded_at_query))


def _check(project: Project, source: Any, clock: datetime | None) -> CheckResult:
    name = f"freshness_of_{project.graph.nodes[source.unique_id].name}"
    try:
        loaded_at, now = internals.newest_load(project.manifest, source)
    except DbtBaseException as error:
        cause = project.code.without_env_values(" ".join(str(error).split()))
        if is_passing_fault(cause):
            raise PassingFault(f"could not check {name}: {cause}") from None
        return CheckResult(name=name, status="error", message=f"it could not run: {cause}", measured={})
    age = (clock or now) - loaded_at
    status = _STATUSES[str(source.freshness.status(age.total_seconds()))]
    limits = {"warn_after": source.freshness.warn_after, "error_after": source.freshness.error_after}
    allowed = ", ".join(
        f"{key} is {each.count} {each.period}{'s' * (each.count != 1)}" for key, each in limits.items() if each
    )
    if loaded_at.year == 1:  # dbt's word for none
        return CheckResult(name=name, status=status, message=f"it has no rows; {allowed}", measured={})
    rounded = timedelta(seconds=round(max(age.total_seconds(), 0)))
    seen = f"its newest row is of {loaded_at:%Y-%m-%d %H:%M %Z}, {rounded} old"
    return CheckResult(
        name=name, status=status, message=f"{seen}; {allowed}", measured={"newest": loaded_at.isoformat()}
    )
