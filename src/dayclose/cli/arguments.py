"""The arguments that commands share."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dayclose.plan.build import BuildOptions
    from dayclose.spec.pipeline import Pipeline
    from dayclose.warehouse.runs import Request


def business_date(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date; write it like 2026-01-15") from None


def words(text: str) -> str:
    if not text.strip():
        raise ArgumentTypeError("it must not be empty")
    return text


def _json_object(text: str) -> dict[str, Any]:
    try:
        if isinstance(value := json.loads(text), dict):
            return value
    except ValueError:
        pass
    raise ArgumentTypeError(f'{text!r} is not a JSON object, such as {{"rate": 0.05}}')


def add_command(
    commands: _SubParsersAction, name: str, handler: Callable[[Namespace], Any], summary: str, *, dated: bool = False
) -> ArgumentParser:
    parser = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
    parser.add_argument("pipeline", metavar="PIPELINE", help="the folder with pipeline.yaml")
    if dated:
        parser.add_argument("--date", required=True, type=business_date, help="the business date")
    parser.set_defaults(handler=handler)
    return parser


def add_request(parser: ArgumentParser, *, needs_reason: bool = False) -> None:
    parser.add_argument("--reason", required=needs_reason, type=words, help="why, for the ledger")
    parser.add_argument("--actor", type=words, help="who asks, for the ledger (default: your login)")
    parser.add_argument("--approver", type=words, help="who approved, for the ledger")


def add_rebuild_options(parser: ArgumentParser) -> None:
    parser.add_argument("--select", help="on a published date, rebuild only these models and what they reach")
    parser.add_argument("--exclude", help="leave these out of --select")
    parser.add_argument(
        "--reread-outside", action="store_true", help="let an earlier date be built from today's outside tables"
    )


def add_build_options(parser: ArgumentParser) -> None:
    add_rebuild_options(parser)
    parser.add_argument("--vars", type=_json_object, default={}, metavar="JSON", help="more dbt vars")
    parser.add_argument("--full-refresh", action="store_true", help="build incremental models from scratch")
    parser.add_argument("--warn-error", action="store_true", help="let a test's warning quarantine the date")
    parser.add_argument("--fail-fast", action="store_true", help="stop dbt at the first failure")


def pipeline_of(args: Namespace) -> "Pipeline":
    from dayclose.spec.loader import load_pipeline

    return load_pipeline(args.pipeline)


def request_of(args: Namespace) -> "Request":
    from dayclose.warehouse.runs import Request

    given = {name: getattr(args, name, None) for name in ("actor", "approver", "reason", "key", "kind")}
    return Request(**{name: value for name, value in given.items() if value})


def build_options_of(args: Namespace) -> "BuildOptions":
    from dayclose.plan.build import BuildOptions

    return BuildOptions(**{name: getattr(args, name) for name in BuildOptions.__dataclass_fields__ if name in args})
