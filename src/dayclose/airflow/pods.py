"""Runs dayclose's commands in pods."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from airflow.providers.cncf.kubernetes.operators.pod import KubernetesPodOperator
from airflow.providers.cncf.kubernetes.pod_generator import make_safe_label_value
from airflow.sdk import Context
from kubernetes.client import ApiException
from urllib3.exceptions import HTTPError

from dayclose.airflow import runtime
from dayclose.airflow.close import Close
from dayclose.airflow.kube import Ending, Pod
from dayclose.airflow.settings import load_settings
from dayclose.airflow.task import CloseTask
from dayclose.errors import ConfigError, PassingFault

_POD = "pod"
_LONGEST_WORK_SECONDS = 24 * 3600


class Stopped(BaseException):
    """Raised by the SIGTERM handler, past every `except Exception` of the client libraries."""


class PodTask(CloseTask, KubernetesPodOperator):
    """KubernetesPodOperator builds and creates the pod, which is kept for `kubectl logs`.

    The watching is ours: the operator's own polls for seconds at a time, and can end green after SIGTERM.
    """

    template_fields: Sequence[str] = ()
    ui_color = "#d7e8f7"

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(kubernetes_conn_id=None, in_cluster=True, **kwargs)
        self.current: Pod | None = None
        self._is_working = False

    def run_pod(self, close: Close, context: Context, phase: str, arguments: list[str], duty: str = "") -> dict:
        """Runs `dayclose ARGUMENTS` to its end, and returns its report or raises its error."""
        self.attach(close, context, phase, arguments, duty or phase)
        ending = self.follow()
        assert ending
        return self.conclude(context, ending)

    def attach(
        self, close: Close, context: Context, phase: str, arguments: list[str], duty: str, waits: float = 0
    ) -> Pod:
        """The pod that an earlier try or this one left at work, or else a new one."""
        settings, store = load_settings(), context["task_state_store"]
        this = {"turn": runtime.turn(context), "phase": phase, "try": context["ti"].try_number}
        if left := store.get(_POD):
            self.current = Pod(left["name"], settings.namespace, self.client)
            ending = self.current.look().ending
            died_unseen = left["try"] != this["try"] and ending and isinstance(ending.error, PassingFault)
            if (left["turn"], left["phase"]) == (this["turn"], phase) and not died_unseen:
                self.log.info("Watching the pod %s again", left["name"])
                return self.current
            if not ending:
                self.current.delete()
        if duty not in settings.pods:
            raise ConfigError(f"the file at $DAYCLOSE_PODS has no pod template for {duty}")
        self.pod_template_dict, self.namespace = settings.pods[duty], settings.namespace
        self.name = f"{close.pipeline.name}-{close.day:%Y%m%d}-{phase}".replace("_", "-")
        # Kubernetes would put environment variables in place of $(NAME).
        self.arguments = [argument.replace("$", "$$") for argument in arguments]
        labels = {"pipeline": close.pipeline.name, "date": close.day.isoformat(), "phase": phase}
        self.labels = {f"dayclose/{name}": value for name, value in labels.items()}
        self.active_deadline_seconds = _LONGEST_WORK_SECONDS + int(waits)
        request = self.build_pod_request_obj(context)
        store.set(_POD, {**this, "name": request.metadata.name})
        self.current = Pod(request.metadata.name, settings.namespace, self.client)
        try:
            self.pod_manager.create_pod(request)
        except (ApiException, HTTPError) as error:
            raise PassingFault(f"Kubernetes did not create the {phase} pod: {getattr(error, 'body', error)}") from None
        return self.current

    def follow(self, patience: float = math.inf) -> Ending | None:
        assert self.current
        timeout = load_settings().start_timeout_seconds
        return self.current.follow(lambda line: self.log.info("%s", line), start_timeout=timeout, patience=patience)

    def conclude(self, context: Context, ending: Ending) -> dict[str, Any]:
        assert self.current
        pod, self.current = self.current, None
        context["task_state_store"].delete(_POD)
        if ending.error:
            if not pod.look().has_log:
                pod.delete()  # it never started, and must not do so later
            raise ending.error
        return ending.report

    def stop_abandoned_pods(self, close: Close) -> None:
        """A task that is ended between its trigger and its worker is told nothing, and leaves its pod running."""
        states, namespace = runtime.task_states(close.dag_id, close.run_id), load_settings().namespace
        ended = {make_safe_label_value(task) for task, state in states.items() if state in ("failed", "skipped")}
        if not ended:
            return
        selector = f"dag_id={make_safe_label_value(close.dag_id)},run_id={make_safe_label_value(close.run_id)}"
        try:
            pods = self.client.list_namespaced_pod(
                namespace, label_selector=selector, field_selector="status.phase!=Succeeded", _request_timeout=15
            )
            for found in pods.items:
                pod = Pod(found.metadata.name, namespace, self.client)
                if found.metadata.labels.get("task_id") in ended and not pod.look().ending:
                    self.log.info("Stopping the pod %s, whose task has ended", pod.name)
                    pod.delete()
        except (ApiException, HTTPError) as error:
            raise PassingFault(f"Kubernetes did not stop the run's pods: {error}") from None

    def resume(self, context: Context, event: Any = None) -> Any:
        try:
            self._is_working = True
            return super().resume(context, event)
        except Stopped:
            if self.current:
                with suppress(ApiException, HTTPError):
                    self.current.delete()
            raise PassingFault("the task was told to stop (SIGTERM), and stopped its pod") from None
        finally:
            self._is_working = False

    def on_kill(self) -> None:
        if self._is_working:
            raise Stopped
