import argparse
import time
from contextlib import contextmanager

from tests.cluster import images
from tests.cluster.deployment import Deployment
from tests.cluster.tools import TESTCLUSTER, cluster_programs, run


@contextmanager
def step(doing):
    print(f"{doing} ...", end=" ", flush=True)
    started = time.monotonic()
    yield
    print(f"{time.monotonic() - started:.0f} s")


def deploy(cluster, *, fresh=False, test_pipelines=True, wait="10m"):
    with step("Starting a throwaway cluster"):
        cluster_programs()
        if fresh:
            run(TESTCLUSTER, "down")
        run(TESTCLUSTER, "up")
    with step("Building the images"), images.build_context(test_pipelines=test_pipelines) as context:
        services = images.build_stand_ins()
        built = images.build(context)
    with step("Loading them"):
        images.load([*built.values(), *services.values()])
    installed = "dayclose-dev" in cluster.helm("list", "--deployed", "--short").split()
    install(cluster, built, services=None if installed else services, wait=wait)


def install(cluster, built, **options):
    try:
        with step("Installing the charts"):
            cluster.install(built, **options)
    except RuntimeError as error:
        raise SystemExit(f"\n{error}\n{cluster.describe()}") from None


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.cluster")
    commands = parser.add_subparsers(required=True, dest="command")
    command = commands.add_parser("deploy", help="build, load and install or upgrade, on the throwaway cluster")
    command.add_argument("--fresh", action="store_true", help="on a new cluster")
    command.add_argument("--wait", default="10m", help="Helm's timeout")
    args = parser.parse_args()
    deploy(Deployment(), fresh=args.fresh, wait=args.wait)


if __name__ == "__main__":
    main()
