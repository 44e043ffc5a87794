"""Thirty pipelines close at the same moment on the throwaway cluster, night after night; then the board, a year on."""

import argparse
import json
import statistics

from benchmarks.cluster import build_images, go_on_inside, install, seconds_until
from benchmarks.measuring import Sample, measured, print_table, take_turns
from benchmarks.projects import day
from benchmarks.year import repeat_for_a_year
from tests.cluster.browser import install_browser, logged_in_page
from tests.cluster.deployment import Deployment

PIPELINES = {f"team_{number:02d}": 12 for number in range(30)}
# What a container's processes hold, under either version of cgroups.
BYTES = "cat /sys/fs/cgroup/memory.stat /sys/fs/cgroup/memory/memory.stat 2>/dev/null | grep -E '^(anon|total_rss) '"


def nights(cluster: Deployment, count: int) -> None:
    airflow = cluster.airflow("admin")

    def memory() -> str:
        pods = ("dayclose-scheduler", "dayclose-triggerer")
        return " | ".join(f"{int(cluster.exec(pod, 'sh', '-c', BYTES).split()[1]) / 1e6:.0f}" for pod in pods)

    print(f"\n{len(PIPELINES)} pipelines at once: seconds until published, and memory after the night\n")
    print("| night | first | median | last | tasks retried | scheduler MB | triggerer MB |\n" + "|---" * 7 + "|")
    print(f"| before | | | | | {memory()} |", flush=True)
    for night in range(count):
        runs = [airflow.trigger(name, date=str(day(night))) for name in PIPELINES]
        seconds = [seconds_until(airflow, path, "publish")[0] for path in runs]
        retried = sum(task["try_number"] > 1 for path in runs for task in airflow.tasks(path).values())
        spread = f"{min(seconds):.0f} | {statistics.median(seconds):.0f} | {max(seconds):.0f}"
        print(f"| {night + 1} | {spread} | {retried} | {memory()} |", flush=True)


def board(cluster: Deployment, runs: int) -> None:
    with cluster.connect("postgres") as db:
        repeat_for_a_year(db, day(0))
    with logged_in_page(cluster.airflow("admin")) as page:

        def open_page(path: str) -> Sample:
            with measured() as sample:
                assert page.goto(f"/dayclose/{path}").ok
            return sample

        paths = {"all pipelines": f"?until={day(0)}", "a pipeline": "team_07", "a date": f"team_07/{day(-100)}"}
        ways = {label: lambda turn, path=path: open_page(path) for label, path in paths.items()}
        print_table(f"The board in Chromium, with a year of {len(PIPELINES)} pipelines", take_turns(ways, runs))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowd", description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--images", type=json.loads, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.images:
        cluster = install(args.images)
        nights(cluster, args.runs)
        board(cluster, args.runs)
    else:
        install_browser()
        go_on_inside(__spec__.name, build_images(PIPELINES))


if __name__ == "__main__":
    main()
