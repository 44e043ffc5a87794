"""Commands that set up, promote and look after a deployment."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from importlib import import_module
from pathlib import Path

# What the chart's own pods and the builds run, as module:function under dayclose.deploy.
_CHORES = {
    "each-pipeline": "pipelines:run_on_each",
    "set-up-ledgers": "rollout:set_up_ledgers",
    "set-up-airflow": "rollout:set_up_airflow",
    "wait-for-setup": "rollout:wait_for_setup",
    "heartbeat": "metadata:check_heartbeat",
    "describe-image": "doctor:describe_image",
    "serve-metrics": "exporter:serve",
    "clean-airflow": "janitor:clean_airflow",
    "delete-pods": "janitor:delete_finished_pods",
    "prune-archives": "janitor:prune_archives",
    "verify-warehouses": "janitor:verify_warehouses",
}


def register(commands: _SubParsersAction) -> None:
    apply = commands.add_parser("apply-secrets", help="apply the policies and roles of secrets/ to a Vault")
    _add_environment(apply)
    apply.add_argument("--namespace", help="where the chart is installed (default: dayclose-ENVIRONMENT)")
    apply.add_argument("--folder", type=Path, default=Path("secrets"), help="default: %(default)s")
    apply.add_argument("--auth-mount", default="kubernetes", help="Vault's Kubernetes login (default: %(default)s)")
    apply.set_defaults(handler=_apply_secrets)

    roles = commands.add_parser(
        "create-roles",
        help="create the warehouse's roles and ledger, and put their connections in Vault",
        description="Connects as AIRFLOW_CONN_WAREHOUSE, which must own the database and have CREATEROLE.",
    )
    _add_environment(roles)
    roles.add_argument("--connection", default="warehouse", help="the warehouse's connection id (default: %(default)s)")
    roles.add_argument("--address", metavar="HOST:PORT", help="where the pods find the warehouse, if that differs")
    roles.add_argument("--rotate", action="store_true", help="replace the passwords")
    roles.set_defaults(handler=_create_roles)

    promote = commands.add_parser("promote", help="give an environment the three images of the one before it")
    promote.add_argument("source", metavar="FROM")
    promote.add_argument("target", metavar="TO")
    promote.add_argument("--folder", type=Path, default=Path("environments"), help="default: %(default)s")
    promote.set_defaults(handler=_promote)

    doctor = commands.add_parser("doctor", help="check Vault, connections, roles, pools and images")
    doctor.set_defaults(handler=_doctor)

    chore = commands.add_parser("chore", help="what the chart's own pods and the builds run")
    chore.add_argument("chore", choices=_CHORES)
    chore.add_argument("arguments", nargs="*")
    chore.set_defaults(handler=_chore)


def _add_environment(parser: ArgumentParser) -> None:
    parser.add_argument("environment", metavar="ENVIRONMENT", help="dev, staging, prod, ...")
    parser.add_argument("--mount", default="dayclose", help="Vault's KV mount (default: %(default)s)")
    parser.epilog = "Vault is reached through VAULT_ADDR, VAULT_TOKEN, VAULT_CACERT and VAULT_NAMESPACE."


def _apply_secrets(args: Namespace) -> None:
    from dayclose.connections.vault import Vault
    from dayclose.deploy.environment import Environment
    from dayclose.deploy.secrets import apply_secrets

    apply_secrets(
        Vault(),
        Environment(args.environment, args.mount),
        folder=args.folder,
        namespace=args.namespace or f"dayclose-{args.environment}",
        auth_mount=args.auth_mount,
    )


def _create_roles(args: Namespace) -> None:
    from dayclose.connections import get_connection
    from dayclose.connections.vault import Vault
    from dayclose.deploy.environment import Environment
    from dayclose.deploy.roles import create_roles

    environment = Environment(args.environment, args.mount)
    create_roles(Vault(), environment, get_connection(args.connection), address=args.address, rotate=args.rotate)


def _promote(args: Namespace) -> None:
    from dayclose.deploy.promote import promote

    print(promote(args.folder, args.source, args.target))


def _doctor(args: Namespace) -> None:
    from dayclose.deploy.doctor import examine

    examine()


def _chore(args: Namespace) -> None:
    module, function = _CHORES[args.chore].split(":")
    getattr(import_module(f"dayclose.deploy.{module}"), function)(*args.arguments)
