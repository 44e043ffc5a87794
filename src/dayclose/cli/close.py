"""run, check, bake and schema."""

import json
import os
from argparse import Namespace, _SubParsersAction
from contextlib import ExitStack
from datetime import date

from dayclose.cli import arguments
from dayclose.cli.arguments import add_command, business_date, pipeline_of

_REDIRECTS = ("PGHOSTADDR", "PGSERVICE")


def register(commands: _SubParsersAction) -> None:
    add_command(
        commands, "check", check, "validate a pipeline, with no warehouse, and say how it differs from plain dbt"
    )
    parser = add_command(commands, "run", run, "read the sources and close a date or a range, here", dated=True)
    parser.add_argument("--to", type=business_date, metavar="DATE", help="the last date of a range")
    parser.add_argument("--scratch", action="store_true", help="use a private warehouse, deleted afterwards")
    parser.add_argument("--kept", action="store_true", help="use a published date's loads instead of the sources")
    parser.add_argument("--verify-lookback", action="store_true", help="test lookback_days against all history")
    arguments.add_build_options(parser)
    arguments.add_request(parser)
    add_command(commands, "bake", bake, "install dbt packages and write the manifest, for an image")
    commands.add_parser("schema", help="print pipeline.yaml's JSON Schema, for editors").set_defaults(handler=schema)


def run(args: Namespace) -> None:
    from dayclose.closing import close_range

    pipeline = pipeline_of(args)
    with ExitStack() as stack:
        if args.scratch:
            from unittest.mock import patch

            from dayclose.warehouse.scratch import scratch_server

            # libpq's variables could lead the connection to the user's own server.
            environment = {name: value for name, value in os.environ.items() if name not in _REDIRECTS}
            stack.enter_context(patch.dict(os.environ, environment, clear=True))
            server = stack.enter_context(scratch_server())
            os.environ["AIRFLOW_CONN_DAYCLOSE_SCRATCH"] = server.create_database("warehouse")
            pipeline = pipeline.model_copy(update={"warehouse": "dayclose_scratch"})
        request, options = arguments.request_of(args), arguments.build_options_of(args)
        close_range(
            pipeline, args.date, args.to, request, options, kept=args.kept, verify_lookback=args.verify_lookback
        )


def check(args: Namespace) -> None:
    from dayclose.checks import validate_checks
    from dayclose.dbt.project import read_graph
    from dayclose.plan.summary import summarize
    from dayclose.warehouse.names import NEUTRAL
    from dayclose.warehouse.subject import subject_of

    pipeline, today = pipeline_of(args), date.today()
    graph = read_graph(pipeline)
    validate_checks(pipeline, subject_of(pipeline, graph, NEUTRAL, today, pipeline.vars_for(today)))
    print(summarize(pipeline, graph))
    print(f"Its release is {pipeline.release}.")


def bake(args: Namespace) -> None:
    from dayclose.dbt import project

    pipeline = pipeline_of(args)
    print(f"{pipeline.name}: baked {len(project.bake(pipeline).nodes)} nodes of release {pipeline.release}")


def schema(args: Namespace) -> None:
    from dayclose.spec.json_schema import json_schema

    print(json.dumps(json_schema(), indent=2))
