"""The checks that every loaded source gets, such as transactions.volume."""

import re
from collections.abc import Mapping
from typing import Any

from dayclose.checks.finding import Finding, error_result, recorded_only, status_of
from dayclose.checks.past import MAGNITUDE, Past
from dayclose.checks.rendering import look_up
from dayclose.plan.subject import CheckResult
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse import measure
from dayclose.warehouse.database import Database

_WHOLE = ""  # the part of a check that is not about one column
_INTEGERS = ("smallint", "integer", "bigint")
_FRACTIONS = ("numeric", "real", "double precision")
_LABEL = re.compile(r"(^|_)(id|no|nr|num|number|key|code|seq|lsn|version|at|ts|time|timestamp|date|day|month|year)$")


class SourceChecks:
    def __init__(self, pipeline: Pipeline, source: str) -> None:
        self._settings = pipeline.default_checks
        self._source = source
        self._types = pipeline.sources[source].column_types
        numbers = [name for name, kind in self._types.items() if kind.startswith(_INTEGERS + _FRACTIONS)]
        self._amounts = [name for name in numbers if not _LABEL.search(name.lower())]
        # A frozen feed often goes on stamping its rows with new dates and serial numbers.
        self._content = [
            name
            for name, kind in self._types.items()
            if name in self._amounts or not (name in numbers or kind.startswith(("date", "time", "uuid")))
        ]
        self._parts = {
            "volume": [_WHOLE],
            "duplicates": [_WHOLE],
            "frozen": [_WHOLE] if self._content else [],
            "nulls": list(self._types),
            "zeros": self._amounts,
            "amounts": self._amounts,
        }

    def names(self) -> list[str]:
        """What `overrides` can name."""
        checks = [self._name(check, part) for check, parts in self._parts.items() for part in (_WHOLE, *parts)]
        return [self._source, *checks]

    def run(self, db: Database, relation: str, past: Past) -> list[CheckResult]:
        wanted = {
            check: kept
            for check, parts in self._parts.items()
            if (kept := [part for part in parts if self._severity(check, part) != "off"])
        }
        if not wanted:
            return []
        try:
            load = measure.profile(db, relation, self._types, amounts=self._amounts, content=self._content)
        except measure.QueryError as error:
            return [error_result(self._name(check), error) for check in wanted]
        results = []
        for check, parts in wanted.items():
            values, findings = {}, {}
            for part in parts:
                entry = part or check
                values[entry], findings[part] = _judge(check, part, load, past, past.series(self._name(check), entry))
            results.append(self._result(check, values, findings))
        return results

    def _name(self, check: str, part: str = _WHOLE) -> str:
        return f"{self._source}.{check}" + (f".{part}" if part else "")

    def _severity(self, check: str, part: str) -> str:
        named = (self._name(check, part), self._name(check), self._source)
        overrides = self._settings.overrides
        return next((overrides[name] for name in named if name in overrides), self._settings.severity)

    def _result(self, check: str, values: dict[str, Any], findings: dict[str, Finding]) -> CheckResult:
        statuses = {status_of(finding, self._severity(check, part)) for part, finding in findings.items()}
        return CheckResult(
            name=self._name(check),
            status=next(status for status in ("fail", "warn", "pass") if status in statuses),
            message=_summary(findings),
            measured={
                "values": values,
                "expected": {part or check: finding.measured for part, finding in findings.items() if finding.measured},
            },
        )


def _judge(check: str, column: str, load: measure.Profile, past: Past, earlier: Mapping) -> tuple[Any, Finding]:
    """What to record, and what to make of it."""
    if check == "volume":
        return load.rows, past.judge_count(load.rows, earlier)
    if not load.rows:
        return None, recorded_only("no rows", "only the volume can be judged")
    if check == "frozen":
        return load.fingerprint, past.judge_fingerprint(load.fingerprint, earlier, has_amounts=bool(load.magnitudes))
    if check == "amounts":
        if (size := load.magnitudes[column]) is None:
            return None, recorded_only(f"{column} is null or zero throughout", "it has no size")
        return size, past.judge_measure(f"a typical {column}", size, earlier, MAGNITUDE)
    if check == "duplicates":
        what, bad = "repeat another", load.rows - load.distinct_rows
    elif check == "zeros":
        what, bad = f"have zero for {column}", load.zeros[column]
    else:
        what, bad = f"have no {column}", load.rows - load.filled[column]
    return [bad, load.rows], past.judge_share(what, bad, load.rows, earlier)


def _summary(findings: Mapping[str, Finding]) -> str:
    if failed := [finding.message for finding in findings.values() if not finding.holds]:
        return ". ".join(failed)
    unjudged = [column for column, finding in findings.items() if not finding.is_judged]
    if len(findings) == 1 or len(unjudged) == len(findings):
        return next(iter(findings.values())).message
    return "as usual" + (f"; only recorded for {', '.join(unjudged)}" if unjudged else f" in {len(findings)} columns")


def validate_overrides(pipeline: Pipeline) -> None:
    names = dict.fromkeys(name for source in pipeline.sources for name in SourceChecks(pipeline, source).names())
    for name in pipeline.default_checks.overrides:
        look_up(names, name, "there is no default check called")
