"""Builds the three images from their Dockerfiles, and puts them where the cluster finds them."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.cluster.tools import ROOT, TESTCLUSTER, cluster_programs, run

# The chart's key for each folder of images/. The first is copied into the others.
IMAGES = {"dbtRunner": "dbt-runner", "ingest": "ingest", "airflow": "airflow"}
BASE = "localhost/python:3.11-bookworm"
NEXT_RELEASE = {key: f"localhost/dayclose-{name}:next" for key, name in IMAGES.items()}
SERVICES = ("postgres", "vault")
STAND_INS = TESTCLUSTER.with_name("stand-ins.Dockerfile")
# The host's CA bundle comes along, for a package mirror with its own CA. The folder around it stays the image's,
# because packages such as ssl-cert write there.
CA_BUNDLE = "/etc/ssl/certs/ca-certificates.crt"
BUILDAH = ("buildah", "build", "--layers", "--network=host", f"--volume={CA_BUNDLE}:{CA_BUNDLE}:ro")


@contextmanager
def build_context(*, test_pipelines=True):
    """A copy of the repository, whose pipelines/ also has the folders of tests/cluster/*pipelines/."""
    generated = shutil.ignore_patterns("__pycache__", "target", "logs", "dbt_packages", ".baked")
    with tempfile.TemporaryDirectory(prefix="dayclose-images-") as folder:
        for name in ("src", "dags", "pipelines", "secrets", "images"):
            shutil.copytree(ROOT / name, Path(folder, name), ignore=generated)
        for name in ("pyproject.toml", "README.md", ".dockerignore"):
            shutil.copy(ROOT / name, folder)
        for extra in ROOT.glob("tests/cluster/*pipelines") if test_pipelines else ():
            shutil.copytree(extra, Path(folder, "pipelines"), ignore=generated, dirs_exist_ok=True)
        yield Path(folder)


def build_one(name, context, *options, builder=BUILDAH, **arguments):
    """Returns the image's name. Its tag is its id, so an unchanged image restarts no pod."""
    options += tuple(f"--build-arg={argument}={value}" for argument, value in arguments.items() if value)
    with tempfile.TemporaryDirectory() as folder:
        run(*builder, *options, f"--iidfile={folder}/id", context)
        image_id = Path(folder, "id").read_text().removeprefix("sha256:")
    image = f"localhost/dayclose-{name}:{image_id[:12]}"
    run(builder[0], "tag", image_id, image)
    return image


def build(context, *, builder=BUILDAH, base=BASE):
    """Returns the chart's `images`."""
    arguments = {"COMMIT": (ROOT / ".git").exists() and run("git", "rev-parse", "HEAD").strip(), "BASE": base}
    built = {}
    for key, name in IMAGES.items():
        built[key] = build_one(
            name, context, f"--file={context}/images/{name}/Dockerfile", builder=builder, **arguments
        )
        arguments.setdefault("DBT_RUNNER", built[key])
    return built


def build_next_release(context):
    """For the upgrade in test_faults: drill gains a model and loses one."""
    project = context / "pipelines/drill/dbt"
    (project / "models/retired.sql").unlink()
    (project / "models/added.sql").write_text("select max(release) as release from {{ ref('report') }}")
    (project / "dbt_project.yml").write_text((project / "dbt_project.yml").read_text().replace(": one", ": two"))
    for key, image in build(context).items():
        run("buildah", "tag", image, NEXT_RELEASE[key])
    run(TESTCLUSTER, "load", *NEXT_RELEASE.values())


def build_stand_in(target, context):
    return build_one(f"{target}-stand-in", context, f"--file={STAND_INS}", f"--target={target}", BASE=BASE)


def build_services():
    """Returns the `images` of the development chart."""
    if BASE not in run("buildah", "images", "--format", "{{.Name}}:{{.Tag}}").split():
        run(TESTCLUSTER, "base-image", BASE)
    with tempfile.TemporaryDirectory() as context:
        shutil.copy(cluster_programs() / "vault", context)
        return {target: build_stand_in(target, context) for target in SERVICES}


def load(images):
    present = run(TESTCLUSTER, "exec", "ctr", "-n", "k8s.io", "images", "ls", "-q").split()
    if missing := [image for image in images if image not in present]:
        run(TESTCLUSTER, "load", *missing)


def build_with_docker(context, kube_context):
    """For kind, minikube and Docker Desktop. The last one's cluster already sees Docker's images."""
    built = build(context, builder=["docker", "build"], base=os.getenv("BASE"))
    for image in built.values():
        if kube_context.startswith("kind-"):
            run("kind", "load", "docker-image", image, "--name", kube_context.removeprefix("kind-"))
        elif kube_context != "docker-desktop":
            run("minikube", "image", "load", image, "--profile", kube_context)
    return built
