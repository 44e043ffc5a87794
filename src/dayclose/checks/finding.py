"""What a check found, and what the ledger records."""

from dataclasses import dataclass, field
from typing import Any

from dayclose.plan.subject import CheckResult


@dataclass(frozen=True)
class Finding:
    holds: bool
    message: str
    measured: dict[str, Any] = field(default_factory=dict)
    is_judged: bool = True


def recorded_only(seen: str, reason: object) -> Finding:
    return Finding(True, f"{seen}; only recorded, as {reason}", is_judged=False)


def status_of(finding: Finding, severity: str) -> str:
    if finding.holds:
        return "pass"
    return "warn" if severity == "warn" else "fail"


def error_result(name: str, error: Exception) -> CheckResult:
    return CheckResult(name=name, status="error", message=f"it could not run: {error}", measured={})
