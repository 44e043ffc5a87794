"""One phase of a close, as a pod runs it. Each imports only what its phase needs."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from dayclose.cli import arguments

if TYPE_CHECKING:
    from dayclose.spec.pipeline import Pipeline
    from dayclose.warehouse.database import Database

_KIND_HELP = "for the ledger; the build of a `test` runs tests on the published date, and disturbs no other run"


def register(commands: _SubParsersAction) -> None:
    group = commands.add_parser("phase", help="run one phase of a close, as Airflow's pods do")
    phases = group.add_subparsers(title="phases", metavar="PHASE", required=True)

    def add(step: Callable[..., Any], summary: str) -> ArgumentParser:
        parser = arguments.add_command(phases, step.__name__, _run, summary, dated=True)
        parser.add_argument("--run", dest="key", required=True, help="the name that the run's phases share")
        parser.add_argument("--kind", choices=("close", "backfill", "restate", "adhoc", "test"), help=_KIND_HELP)
        arguments.add_request(parser)
        parser.set_defaults(step=step)
        return parser

    parser = add(wait, "open the run, and wait for the day to end upstream")
    parser.add_argument("--kept", action="store_true", help="do not wait if the date's loads are published")
    parser = add(ingest, "load one source")
    parser.add_argument("--source", required=True)
    parser.add_argument("--kept", action="store_true", help="use the date's published load if there is one")
    parser = add(build, "build the dbt project in the workspace")
    parser.add_argument("--rebuild", nargs="*", default=[], metavar="NODE", help="build these again, and downstream")
    parser.add_argument("--dry-run", action="store_true", help="only name what the options would rebuild")
    arguments.add_build_options(parser)
    add(gate, "check the build")
    add(publish, "publish what the gate passed")
    parser = add(teardown, "drop finished workspaces and expired archives")
    parser.add_argument("--failure", metavar="TEXT", help="record this if the run has neither ended nor failed")


def _run(args: Namespace) -> Any:
    from dayclose.warehouse.database import connect
    from dayclose.warehouse.migrate import migrate

    pipeline = arguments.pipeline_of(args)
    with connect(pipeline.warehouse) as db:
        migrate(db)
        return args.step(db, pipeline, args)


def wait(db: "Database", pipeline: "Pipeline", args: Namespace) -> None:
    from dayclose.phases.wait import wait

    wait(db, pipeline, args.date, arguments.request_of(args), kept=args.kept)


def ingest(db: "Database", pipeline: "Pipeline", args: Namespace) -> None:
    from dayclose.phases.ingest import ingest

    ingest(db, pipeline, args.date, arguments.request_of(args), args.source, kept=args.kept)


def build(db: "Database", pipeline: "Pipeline", args: Namespace) -> dict[str, Any] | None:
    from dayclose.phases.build import build, preview

    if args.dry_run:
        print(message := preview(db, pipeline, args.date, arguments.build_options_of(args)))
        return {"message": message}
    build(db, pipeline, args.date, arguments.request_of(args), arguments.build_options_of(args))
    return None


def gate(db: "Database", pipeline: "Pipeline", args: Namespace) -> None:
    from dayclose.phases.gate import gate

    gate(db, pipeline, args.date, args.key)


def publish(db: "Database", pipeline: "Pipeline", args: Namespace) -> dict[str, Any]:
    from dayclose.phases.publish import publish
    from dayclose.warehouse.dates import publication_before, publications_of

    publish(db, pipeline, args.date, args.key)
    current, latest = publications_of(db, pipeline.name, args.date)[-1], publication_before(db, pipeline.name)
    return {"publication": current.id, "latest": current == latest}


def teardown(db: "Database", pipeline: "Pipeline", args: Namespace) -> None:
    from dayclose.phases.teardown import teardown

    teardown(db, pipeline, args.date, args.key, failure=args.failure)
