"""Airflow's REST API, as one of its users."""

from urllib.parse import quote

import httpx

from tests.cluster.tools import eventually


class Airflow:
    def __init__(self, url, user, password):
        self.url, self.user, self.password = url, user, password
        # No connection is kept, so each request finds a server that is alive.
        self.http = httpx.Client(base_url=f"{url}/api/v2", headers={"Connection": "close"}, timeout=60, trust_env=False)
        login = self.http.post(f"{url}/auth/token", json={"username": user, "password": password})
        self.http.headers["Authorization"] = f"Bearer {login.raise_for_status().json()['access_token']}"

    def call(self, method, path, **options):
        response = self.http.request(method, path, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def get(self, path, **params):
        return self.call("GET", path, params=params)

    def trigger(self, dag, **conf):
        """Returns the run's path, which the other methods take."""
        eventually(f"the DAG {dag}", lambda: self.http.get(f"/dags/{dag}").is_success)
        run = self.call("POST", f"/dags/{dag}/dagRuns", json={"logical_date": None, "conf": conf})
        return f"/dags/{dag}/dagRuns/{quote(run['dag_run_id'], safe='')}"

    def finish(self, run, *, timeout=300):
        """Waits for the run, and returns `success` or `failed`."""

        def final_state():
            try:
                state = self.http.get(run).raise_for_status().json()["state"]
            except httpx.HTTPError:
                return None
            return state if state in ("success", "failed") else None

        try:
            return eventually(run, final_state, timeout=timeout, every=2)
        except TimeoutError as error:
            raise TimeoutError(f"{error}; its tasks: {self.states(run)}") from None

    def tasks(self, run):
        found = []
        while page := self.get(f"{run}/taskInstances", limit=100, offset=len(found))["task_instances"]:
            found += page
        return {task["task_id"]: task for task in found}

    def states(self, run):
        return {name: task["state"] for name, task in self.tasks(run).items()}

    def log(self, run, task, attempt=None):
        attempt = attempt or self.get(f"{run}/taskInstances/{task}")["try_number"]
        lines = self.get(f"{run}/taskInstances/{task}/logs/{attempt}", full_content=True)["content"]
        return "\n".join(f"{line['event']} {line.get('error_detail') or ''}" for line in lines)
