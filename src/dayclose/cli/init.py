"""init."""

from argparse import Namespace, _SubParsersAction
from pathlib import Path


def register(commands: _SubParsersAction) -> None:
    parser = commands.add_parser("init", help="make a deployable repository around a new or an existing dbt project")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--dbt", type=Path, metavar="PATH", help="a dbt project to copy in (default: a small new one)")
    parser.add_argument("--name", help="the pipeline's name (default: the dbt project's)")
    parser.add_argument("--schema", help="where to publish (default: the pipeline's name)")
    parser.add_argument("--upgrade", action="store_true", help="bring DIR's chart, DAGs and images to this release")
    parser.set_defaults(handler=init)


def init(args: Namespace) -> None:
    from dayclose import starter

    if args.upgrade:
        starter.upgrade(args.folder)
        print(f"{args.folder} has this release of dayclose; review the change with git diff.")
        return
    pipeline = starter.create(args.folder, args.dbt, args.name, args.schema)
    print(f"Made {args.folder}; its README.md says how to deploy it. Next: dayclose check {pipeline}")
