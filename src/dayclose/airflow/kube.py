"""Watches one pod. Only its container's exit code and termination message say how it ended."""

import json
import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from airflow.providers.cncf.kubernetes.hooks.kubernetes import KubernetesHook
from kubernetes.client import ApiException, CoreV1Api
from urllib3.exceptions import HTTPError

from dayclose import errors

CONTAINER = "base"
_WILL_NOT_START = ("InvalidImageName", "ErrImageNeverPull", "ImagePullBackOff", "CreateContainerConfigError")
_API_OUTAGE_SECONDS = 120
_SILENCE_SECONDS = 20


@dataclass(frozen=True)
class Ending:
    error: errors.DaycloseError | None
    report: dict[str, Any] = field(default_factory=dict)
    """What the command wrote as its termination message."""


@dataclass(frozen=True)
class Sight:
    ending: Ending | None = None
    has_log: bool = False
    obstacle: str = ""
    """Why it has not started."""


def judge(name: str, pod: dict[str, Any] | None) -> Sight:
    """Reads a pod as Kubernetes' API gives it. Success takes both exit code 0 and the command's own word."""

    def died(how: str, has_log: bool = False) -> Sight:
        return Sight(Ending(errors.PassingFault(f"the pod {name} {how}")), has_log)

    if pod is None:
        return died("was deleted")
    status = pod.get("status", {})
    state: dict[str, Any] = next(
        (each["state"] for each in status.get("containerStatuses", []) if each["name"] == CONTAINER), {}
    )
    if ended := state.get("terminated"):
        code, report = ended["exitCode"], _report(ended.get("message"))
        if report.get("exit_code") == code and code in range(4):
            return Sight(Ending(_error(report), report), has_log=True)
        if ended.get("reason") == "OOMKilled":
            return died("ran out of memory (OOMKilled); raise its limit in the chart's values", has_log=True)
        if code == 2:
            return Sight(Ending(errors.ConfigError(f"the pod {name} was given wrong arguments; see its log")), True)
        why = status.get("message") or ended.get("message") or ended.get("reason")
        return died(f"ended with exit code {code} and no result ({why})", has_log=True)
    if pod["metadata"].get("deletionTimestamp"):
        return died("was deleted")
    if status.get("phase") == "Failed":
        return died(f"failed: {status.get('reason')}: {status.get('message')}")
    if "running" in state:
        return Sight(has_log=True)
    unmet = (each for each in status.get("conditions", []) if each["status"] == "False" and each.get("message"))
    waiting: dict[str, str] = state.get("waiting") or next(unmet, {})
    obstacle = f"{waiting.get('reason', 'Pending')}: {waiting.get('message', '')}".rstrip(": ")
    return died(f"cannot start: {obstacle}") if waiting.get("reason") in _WILL_NOT_START else Sight(obstacle=obstacle)


def _report(message: str | None) -> dict[str, Any]:
    with suppress(ValueError):
        if isinstance(report := json.loads(message or ""), dict):
            return report
    return {}


def _error(report: dict[str, Any]) -> errors.DaycloseError | None:
    general = (None, errors.PassingFault, errors.ConfigError, errors.Refused)[report["exit_code"]]
    if general is None:
        return None
    named = getattr(errors, report.get("error") or "", general)
    return (named if issubclass(named, general) else general)(report.get("message", ""))


class Pod:
    def __init__(self, name: str, namespace: str, client: CoreV1Api | None = None) -> None:
        self.name, self.namespace, self._given = name, namespace, client
        self._logged_until = 0.0

    @cached_property
    def _client(self) -> CoreV1Api:
        return self._given or KubernetesHook(conn_id=None, in_cluster=True).core_v1_client

    def look(self) -> Sight:
        try:
            # As plain JSON, which costs a fraction of building the client's models at every look.
            answer = self._client.read_namespaced_pod(
                self.name, self.namespace, _preload_content=False, _request_timeout=15
            )
            return judge(self.name, json.loads(answer.data))
        except (ApiException, HTTPError) as error:
            if getattr(error, "status", None) == 404:
                return judge(self.name, None)
            raise errors.PassingFault(f"Kubernetes does not show the pod {self.name}: {error}") from None

    def follow(self, say: Callable[[str], None], *, start_timeout: float, patience: float = math.inf) -> Ending | None:
        """Passes on the pod's log until it ends, or returns None once it has run for `patience` seconds."""
        began = answered = time.monotonic()
        leave_at = math.inf
        while time.monotonic() < leave_at:
            try:
                sight, answered = self.look(), time.monotonic()
            except errors.PassingFault:
                if time.monotonic() - answered > _API_OUTAGE_SECONDS:
                    raise
                time.sleep(2)
                continue
            if sight.has_log:
                leave_at = min(leave_at, time.monotonic() + patience)
                self._pass_on_log(say, follow=not sight.ending and patience == math.inf)
            if sight.ending:
                return sight.ending
            if not sight.has_log and time.monotonic() - began > start_timeout:
                cause = f"the pod {self.name} did not start in {start_timeout} s: {sight.obstacle}"
                return Ending(errors.PassingFault(cause))
            time.sleep(0.1 if sight.has_log else min(0.1 + (time.monotonic() - began) / 30, 2))
        return None

    def delete(self) -> None:
        try:
            self._client.delete_namespaced_pod(self.name, self.namespace, _request_timeout=15)
        except ApiException as error:
            if error.status != 404:
                raise

    def _pass_on_log(self, say: Callable[[str], None], *, follow: bool) -> None:
        already = self._logged_until
        # The stream ends with the container, so nothing is polled while it runs. A broken one is opened again.
        with suppress(ApiException, HTTPError):
            stream = self._client.read_namespaced_pod_log(
                self.name,
                self.namespace,
                container=CONTAINER,
                follow=follow,
                timestamps=True,
                _preload_content=False,
                since_seconds=int(time.time() - already) + 60 if already else None,
                _request_timeout=(15, _SILENCE_SECONDS),
            )
            with stream:
                for line in stream:
                    stamp, _, text = line.decode(errors="replace").rstrip().partition(" ")
                    with suppress(ValueError):
                        if (moment := datetime.fromisoformat(stamp).timestamp()) > already:
                            self._logged_until = max(self._logged_until, moment)
                            say(text)
