"""The pipeline `drill`: holding its close in a phase, and judging how it ended."""

import time
from contextlib import contextmanager
from datetime import date, timedelta

from tests.airflow.receivers import http_receiver
from tests.cluster.airflow_support import NODE, publications
from tests.cluster.tools import eventually

# The database, and what stops each phase there. The pipeline's own SQL asks for these locks.
_HOLDS = {
    "wait": ("source", "select pg_advisory_lock(1)"),
    "ingest": ("source", "select pg_advisory_lock(2)"),
    "build": ("warehouse", "select pg_advisory_lock(3)"),
    "gate": ("warehouse", "select pg_advisory_lock(4)"),
    "publish": ("warehouse", "begin; lock dayclose.publications in share mode"),
    "memory": ("warehouse", "select pg_advisory_lock(5)"),
}


@contextmanager
def open_pager(cluster):
    cluster.put_connection("ingest", "drill_source", **cluster.read_secret("ingest/connections/core_banking"))
    with http_receiver(NODE) as pager:
        cluster.put_connection("airflow", "drill_pager", conn_type="http", host=pager.url)
        yield pager


class Drill:
    """The close of the first date that is not published."""

    def __init__(self, cluster, pager):
        self.cluster, self.airflow, self.pager = cluster, cluster.airflow(), pager
        self.published = publications(cluster, "drill")
        self.day = str(date(2026, 2, 1) + timedelta(days=len(self.published)))
        self.run = self.fault_at = None
        cluster.kubectl("delete", "pods", f"--selector=dayclose/pipeline=drill,dayclose/date={self.day}")
        pager.posts.clear()

    def start(self):
        self.run = self.airflow.trigger("drill", date=self.day)

    @contextmanager
    def lock(self, name):
        database, statement = _HOLDS[name]
        db = self.cluster.connect("postgres", database)
        try:
            db.execute(statement)
            yield db
        finally:
            db.close()

    @contextmanager
    def held_in(self, phase):
        """Starts the close, and keeps it in the middle of the phase until the block ends, or calls what it is given."""
        blocked = "select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))"
        with self.lock(phase) as db:
            self.start()
            if phase == "wait":
                eventually("the wait to be deferred", lambda: self.airflow.states(self.run)["wait"] == "deferred")
            else:
                eventually(f"the {phase} to be blocked", lambda: db.execute(blocked).fetchall(), timeout=300)
            self.fault_at = time.monotonic()
            yield db.close

    def pods(self, phase):
        return self.cluster.pods(f"dayclose/pipeline=drill,dayclose/date={self.day},dayclose/phase={phase}")

    def task(self, name):
        return self.airflow.get(f"{self.run}/taskInstances/{name}")

    def ends_published_once(self, release="one"):
        assert self._finish() == "success", self.airflow.states(self.run)
        assert publications(self.cluster, "drill") == [*self.published, self.day]
        for table in ("totals", "report"):
            rows = self.cluster.sql(f"select business_date::text, total, release from drill.{table} order by 1")
            assert [row[:2] for row in rows] == [(day, 5050) for day in (*self.published, self.day)]
            assert rows[-1][2] == release
        assert not self.pager.posts

    def ends_red_with_one_alert(self, cause):
        assert self._finish() == "failed"
        ((_, alert),) = self.pager.posts
        assert (alert["event"], alert["date"]) == ("failure", self.day)
        assert cause in alert["cause"]
        assert publications(self.cluster, "drill") == self.published
        assert self.cluster.sql("select business_date::text from drill.totals order by 1") == [
            (day,) for day in self.published
        ]

    def _finish(self):
        state = self.airflow.finish(self.run, timeout=600)
        if self.fault_at:
            print(f"{state} {time.monotonic() - self.fault_at:.0f} s after the fault")
        return state
