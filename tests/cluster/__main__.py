import argparse
import os
import shutil
import time
from contextlib import contextmanager

from tests.cluster import demo, images
from tests.cluster.browser import install_browser
from tests.cluster.deployment import Deployment
from tests.cluster.tools import TESTCLUSTER, cluster_programs, run


@contextmanager
def step(doing):
    print(f"{doing} ...", end=" ", flush=True)
    started = time.monotonic()
    yield
    print(f"{time.monotonic() - started:.0f} s")


def deploy(cluster, *, fresh=False, next_release=False, test_pipelines=True, wait="10m"):
    if os.geteuid() or not shutil.which("apt-get"):
        raise SystemExit("A throwaway cluster needs Debian and root. For the demo, KUBE_CONTEXT can name your own.")
    with step("Starting a throwaway cluster"):
        cluster_programs()
        if fresh:
            run(TESTCLUSTER, "down")
        run(TESTCLUSTER, "up")
        if test_pipelines:
            install_browser()
    with step("Building the images"), images.build_context(test_pipelines=test_pipelines) as context:
        services = images.build_services()
        built = images.build(context)
        if next_release:
            images.build_next_release(context)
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


def show(kube_context):
    cluster = Deployment(kube_context, value_files=["environments/dev/values.yaml"])
    if kube_context:
        with step("Building and loading the images"), images.build_context(test_pipelines=False) as context:
            built = images.build_with_docker(context, kube_context)
        install(cluster, built, services={})
    else:
        deploy(cluster, test_pipelines=False)
    with step("Closing a date"):
        demo.close_a_date(cluster)
    demo.say_how_to_look(cluster, kube_context)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.cluster")
    commands = parser.add_subparsers(required=True, dest="command")
    command = commands.add_parser("deploy", help="build, load and install or upgrade, on the throwaway cluster")
    command.add_argument("--fresh", action="store_true", help="on a new cluster")
    command.add_argument("--wait", default="10m", help="Helm's timeout")
    command.add_argument("--next-release", action="store_true", help="also build what test_faults upgrades to")
    command = commands.add_parser("demo", help="deploy the examples and close a date")
    command.add_argument("--context", help="a kind, minikube or Docker Desktop cluster, in place of a throwaway one")
    options = vars(parser.parse_args())
    if options.pop("command") == "demo":
        show(options["context"])
    else:
        deploy(Deployment(), **options)


if __name__ == "__main__":
    main()
