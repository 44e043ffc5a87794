"""restate, skip, rollback, waive, adopt and prune."""

from argparse import Namespace, _SubParsersAction

from dayclose.cli import arguments
from dayclose.cli.arguments import add_command, add_request, business_date, pipeline_of, request_of


def register(commands: _SubParsersAction) -> None:
    summary = "rebuild published dates from their kept loads, and the dates that this makes stale"
    parser = add_command(commands, "restate", restate, summary)
    parser.add_argument("--from", dest="first", required=True, type=business_date, metavar="DATE")
    parser.add_argument("--to", type=business_date, metavar="DATE", help="default: the latest published date")
    arguments.add_rebuild_options(parser)
    add_request(parser, needs_reason=True)

    parser = add_command(commands, "skip", skip, "let later dates go on without a date", dated=True)
    parser.add_argument("--to", type=business_date, metavar="DATE", help="the last date of a range")
    add_request(parser, needs_reason=True)

    parser = add_command(commands, "rollback", rollback, "return a date to its previous version", dated=True)
    parser.add_argument("--version", type=int, help="return to this version instead")
    parser.add_argument("--key", help="a name for this request; asked again under it, nothing more is rolled back")
    add_request(parser, needs_reason=True)

    parser = add_command(commands, "waive", waive, "publish a quarantined run in spite of one check", dated=True)
    parser.add_argument("--check", required=True, metavar="NAME", help="the gate check or dbt test that failed")
    parser.add_argument("--run", type=int, metavar="ID", help="refuse unless this is still the quarantined run")
    add_request(parser, needs_reason=True)

    parser = add_command(commands, "adopt", adopt, "take over existing tables as their first version")
    parser.add_argument("--as-of", required=True, type=business_date, metavar="DATE", help="the date that they show")
    parser.add_argument(
        "--with", dest="also", nargs="+", default=[], metavar="SCHEMA.NAME", help="also these, which hooks write to"
    )
    add_request(parser)

    add_command(commands, "prune", prune, "remove the archives and workspaces that retention no longer keeps")


def restate(args: Namespace) -> None:
    from dayclose.closing import history

    history.restate(pipeline_of(args), args.first, args.to, request_of(args), arguments.build_options_of(args))


def skip(args: Namespace) -> None:
    from dayclose.closing import history

    history.skip(pipeline_of(args), args.date, args.to, request_of(args))


def rollback(args: Namespace) -> None:
    from dayclose.closing import history

    history.rollback(pipeline_of(args), args.date, request_of(args), args.version)


def waive(args: Namespace) -> None:
    from dayclose.closing import waiver

    waiver.waive(pipeline_of(args), args.date, args.check, request_of(args), args.run)


def adopt(args: Namespace) -> None:
    from dayclose.closing import adoption

    adoption.adopt(pipeline_of(args), args.as_of, request_of(args), args.also)


def prune(args: Namespace) -> None:
    from dayclose.closing.sequence import open_warehouse
    from dayclose.spec.discovery import require_own_name
    from dayclose.warehouse.retention import prune_archives
    from dayclose.warehouse.workspace.tidying import drop_finished_workspaces

    pipeline = pipeline_of(args)
    require_own_name(pipeline)
    with open_warehouse(pipeline) as db:
        schemas, publications = drop_finished_workspaces(db, pipeline), prune_archives(db, pipeline)
    print(f"{pipeline.name}: dropped {schemas} workspace schemas, and the archives of {publications} versions")
