"""The programs that the cluster tests run."""

import shlex
import subprocess
import time
from pathlib import Path

from dayclose.warehouse.scratch import conda_programs

ROOT = Path(__file__).parents[2]
TESTCLUSTER = Path(__file__).with_name("testcluster")
PROMTOOL = "/var/cache/dayclose/prometheus/usr/bin/promtool"


def cluster_programs():
    kubernetes = [f"kubernetes-{part}=1.34" for part in ("server", "node", "client")]
    return conda_programs("cluster", *kubernetes, "kubernetes-helm=4", "vault", "coredns")


def client_programs():
    return conda_programs("cluster-clients", "kubernetes-client", "kubernetes-helm=4")


def run(*command, stdin=None, check=True, timeout=900):
    """Returns what the command printed. With check=False, that includes its errors."""
    words = list(map(str, command))
    done = subprocess.run(words, input=stdin or "", capture_output=True, text=True, cwd=ROOT, timeout=timeout)
    if check and done.returncode:
        raise RuntimeError(f"{shlex.join(words)[:400]} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout if check else done.stdout + done.stderr


def eventually(what, condition, *, timeout=120, every=1):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up after {timeout} s waiting for {what}")
        time.sleep(every)
    return value
