"""The gate's checks."""

from dayclose.checks.declared import prepare
from dayclose.checks.defaults import SourceChecks, validate_overrides
from dayclose.checks.finding import error_result, status_of
from dayclose.checks.past import Past
from dayclose.checks.rhythm import DATES_REMEMBERED
from dayclose.errors import ConfigError
from dayclose.plan.subject import CheckResult, Subject
from dayclose.spec.pipeline import Pipeline
from dayclose.warehouse.database import Database
from dayclose.warehouse.measure import QueryError, earlier_measurements


def run_checks(db: Database, pipeline: Pipeline, subject: Subject) -> list[CheckResult]:
    """Runs every check, each in a read-only transaction of its own."""
    measurements = earlier_measurements(db, pipeline.name, subject.day, dates=DATES_REMEMBERED)
    past = Past(measurements, subject.day, pipeline.calendar)
    results = []
    for check in pipeline.gate:
        try:
            finding = prepare(check, pipeline, subject)(db, past)
        except (ConfigError, QueryError) as error:
            results.append(error_result(check.name, error))
        else:
            status = status_of(finding, check.severity)
            results.append(
                CheckResult(name=check.name, status=status, message=finding.message, measured=finding.measured)
            )
    for source, relation in subject.loads.items():
        results += SourceChecks(pipeline, source).run(db, relation, past)
    return results


def validate_checks(pipeline: Pipeline, subject: Subject) -> None:
    """Raises ConfigError for a check that names what the close does not build. Needs no warehouse."""
    mistakes = []
    for index, check in enumerate(pipeline.gate):
        if any(earlier.name == check.name for earlier in pipeline.gate[:index]):
            mistakes.append(f"gate[{index}]: two checks are called {check.name}")
        try:
            prepare(check, pipeline, subject)
        except ConfigError as error:
            mistakes.append(f"gate[{index}] ({check.name}): {error}")
    try:
        validate_overrides(pipeline)
    except ConfigError as error:
        mistakes.append(f"default_checks.overrides: {error}")
    if mistakes:
        raise ConfigError("\n".join(f"{pipeline.folder / 'pipeline.yaml'}: {mistake}" for mistake in mistakes))
