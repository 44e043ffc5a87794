"""Runs the benchmarks, or the parts that are named."""

import argparse
import compileall
import subprocess
import sys
import tempfile
from pathlib import Path

import dayclose
from benchmarks import laptop, volume
from dayclose.warehouse.scratch import scratch_server

BUILDS = {f"build-{models}-{shape}": (laptop.build, models, shape) for models, shape in laptop.PROJECTS}
VOLUMES = {
    "night-ordinary": (volume.nights, volume.ORDINARY, 4_000_000),
    "night-varied": (volume.nights, volume.VARIED, 4_000_000),
    "night-40m": (volume.nights, volume.ORDINARY, 40_000_000),
    "adopt": (volume.adoption,),
}
ON_A_LAPTOP = (
    BUILDS
    | VOLUMES
    | {each.__name__: (each,) for each in (laptop.bank, laptop.publish, laptop.restate, laptop.history)}
)
MODULES = {"ingest": "ingest", "gate": "gate_year", "peers": "against_peers", "crowd": "crowd"}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", help=f"or their beginnings: {', '.join(ON_A_LAPTOP | MODULES)}")
parser.add_argument("--runs", type=int, default=3)
args = parser.parse_args()
parts = [part for part in ON_A_LAPTOP | MODULES if part.startswith(tuple(args.parts) or "")]
if not parts:
    parser.error(f"there is no part {' or '.join(args.parts)}")

compileall.compile_dir(Path(dayclose.__file__).parent, quiet=1)  # as an installed package would be
for part in parts:
    if part in MODULES:
        runs = [] if part == "gate" else [f"--runs={args.runs}"]
        subprocess.run([sys.executable, "-m", f"benchmarks.{MODULES[part]}", *runs], check=True)
        continue
    benchmark, *arguments = ON_A_LAPTOP[part]
    with scratch_server(durable=True) as server, tempfile.TemporaryDirectory() as folder:
        benchmark(laptop.Bench(server, Path(folder), args.runs), *arguments)
