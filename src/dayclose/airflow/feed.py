"""One poll of Airflow and the ledger, shared by all the model tasks of a close."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar
from weakref import WeakValueDictionary

from dayclose.airflow import runtime
from dayclose.airflow.close import ledger_key
from dayclose.airflow.ledger import open_ledger
from dayclose.plan.graph import Graph
from dayclose.warehouse import watch
from dayclose.warehouse.attempts import NodeResult
from dayclose.warehouse.database import Database

LOADED, BUILD = "loaded", "build"
SINCE = "since"
"""The XCom in which the build task names the last attempt that is not its own."""


@dataclass(frozen=True)
class View:
    """How the build stood at one moment."""

    build_state: str | None = None
    graph: Graph | None = None
    """What the build task's newest attempt set out to build. None before there is one."""
    tests: Mapping[str, list[str]] = field(default_factory=dict)
    results: Mapping[str, NodeResult] = field(default_factory=dict)
    fault: str | None = None
    """Why the ledger or Airflow could not be read."""

    @property
    def is_final(self) -> bool:
        return self.build_state in runtime.FINISHED


class Feed:
    _open: ClassVar["WeakValueDictionary[tuple[str, str], Feed]"] = WeakValueDictionary()

    def __init__(self, dag_id: str, run_id: str, pipeline: str, warehouse: str) -> None:
        self._run, self._pipeline, self._warehouse = (dag_id, run_id), pipeline, warehouse
        self._lock = asyncio.Lock()
        self._born, self._asked_at = time.monotonic(), 0.0
        self._view = View()
        self._db: Database | None = None
        self._attempt = 0
        self._progress = View()

    @classmethod
    def of(cls, dag_id: str, run_id: str, pipeline: str, warehouse: str) -> "Feed":
        return cls._open.setdefault((dag_id, run_id), cls(dag_id, run_id, pipeline, warehouse))

    def __del__(self) -> None:
        self._disconnect()

    async def next(self) -> View:
        """A view that is newer than this call, so that a task which was just cleared never sees the state before."""
        called_at = time.monotonic()
        async with self._lock:
            if self._asked_at < called_at:
                await asyncio.sleep(self._asked_at + self._interval() - time.monotonic())
                asked_at = time.monotonic()
                self._view = await asyncio.to_thread(self._poll)
                self._asked_at = asked_at
            return self._view

    def _interval(self) -> float:
        is_young = time.monotonic() - self._born < 60
        return 0.4 if is_young else 1 if self._view.build_state == "running" else 3

    def _poll(self) -> View:
        state = None
        try:
            # Airflow first: if the build had ended by then, the ledger has all that it will ever have.
            states = runtime.task_states(*self._run, [LOADED, BUILD])
            never_starts = states[LOADED] in ("upstream_failed", "skipped", "failed")
            state = "upstream_failed" if never_starts else states[BUILD]
            since = runtime.xcom(*self._run, BUILD, SINCE) if state in ("running", "success", "failed") else None
            if since is None:
                self._disconnect()
                return View(state)
            progress = self._read(since)
            return View(state, progress.graph, progress.tests, progress.results)
        except Exception as error:  # a restart of the warehouse, Vault or an API server must not end the watch
            self._disconnect()
            return View(state, fault=str(error))

    def _read(self, since: int) -> View:
        db = self._db = self._db or open_ledger(self._warehouse)
        last = watch.last_build(db, self._pipeline, ledger_key(*self._run))
        if last <= since:
            return View()
        if last != self._attempt:
            graph, tests = watch.planned_graph(db, last), defaultdict(list)
            for node in graph.nodes.values():
                if node.is_test and node.owner:
                    tests[node.owner].append(node.id)
            self._attempt, self._progress = last, View(None, graph, dict(tests))
        new = watch.results_except(db, last, list(self._progress.results))
        self._progress = View(None, self._progress.graph, self._progress.tests, {**self._progress.results, **new})
        return self._progress

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
        self._db = None
