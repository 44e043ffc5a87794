"""These need no cluster, but they do need Debian: conda-forge has no promtool."""

import json

import yaml

from dayclose.deploy.exporter import MEANINGS
from tests.cluster.deployment import CHART
from tests.cluster.tools import PROMTOOL, ROOT, run

RULES = ROOT / "charts/dayclose/files/alerts.yaml"
# An alert: its series, less the prefix; a calm value and a bad one; the labels that it keeps; its summary.
CASES = {
    "DaycloseDeadlineMissed": (
        "deadline_missed",
        0,
        1,
        {"pipeline": "bank"},
        "bank is not published, and its deadline has passed",
    ),
    "DaycloseDateQuarantined": ("quarantined_dates", 0, 2, {"pipeline": "bank"}, "bank has quarantined dates: 2"),
    "DaycloseDatesStale": ("stale_dates", 0, 3, {"pipeline": "bank"}, "bank has stale dates: 3"),
    "DaycloseBlind": (
        "up",
        1,
        0,
        {"source": "airflow"},
        "Nothing is known of airflow, so a missed deadline could go unseen",
    ),
    "DaycloseAirflowDown": (
        "airflow_heartbeat_age_seconds",
        5,
        300,
        {"component": "scheduler"},
        "No scheduler is sending heartbeats",
    ),
    "DaycloseSchedulerLagging": (
        "airflow_scheduler_lag_seconds",
        2,
        180,
        {},
        "A queued task has waited 3m 0s for a worker",
    ),
    "DaycloseEodPoolFull": (
        "airflow_pool_waiting_tasks",
        0,
        4,
        {},
        "Closes have been waiting for the eod pool for 30 minutes",
    ),
    "DaycloseDagBroken": ("airflow_import_errors", 0, 1, {}, "A DAG file or a pipeline does not load"),
}


def test_each_alert_fires_on_its_fault_alone_and_has_a_runbook(cluster, tmp_path):
    options = ["--values=environments/prod/values.yaml", "--values=-", "--show-only=templates/prometheus.yaml"]
    text = cluster.helm(
        "template", CHART, *options, "--namespace=closes", stdin=json.dumps({"images": cluster.images()})
    )
    (rendered,) = [each["spec"] for each in yaml.safe_load_all(text) if each["kind"] == "PrometheusRule"]
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(rendered))
    rules = {rule["alert"]: rule for rule in rendered["groups"][0]["rules"]}
    assert rules.keys() == CASES.keys() == {page.stem for page in ROOT.glob("docs/runbooks/Dayclose*.md")}

    def firing(name, labels, summary):
        link = f"https://git.example.com/data/dayclose/blob/main/docs/runbooks/{name}.md"
        labels = {"namespace": "closes", **labels, **rules[name]["labels"]}
        return [{"exp_labels": labels, "exp_annotations": {"summary": summary, "runbook_url": link}}]

    summary = "Nothing is known of the exporter, so a missed deadline could go unseen"
    no_exporter = {"alertname": "DaycloseBlind", "eval_time": "1h", "exp_alerts": firing("DaycloseBlind", {}, summary)}
    tests = [{"interval": "1m", "input_series": [], "alert_rule_test": [no_exporter]}]
    for name, (metric, calm, bad, labels, summary) in CASES.items():
        assert metric in MEANINGS
        selector = "".join(f',{key}="{value}"' for key, value in (labels or {"pool": "eod"}).items())
        series = [
            {"series": f'dayclose_{metric}{{namespace="closes"{selector}}}', "values": f"{calm}+0x180 {bad}+0x180"},
            {"series": f'dayclose_{metric}{{namespace="another"{selector}}}', "values": f"{bad}+0x360"},
        ]
        checks = [
            {"alertname": name, "eval_time": "3h", "exp_alerts": []},
            {"alertname": name, "eval_time": "6h", "exp_alerts": firing(name, labels, summary)},
        ]
        tests.append({"interval": "1m", "input_series": series, "alert_rule_test": checks})
    (tmp_path / "tests.yaml").write_text(yaml.safe_dump({"rule_files": ["rules.yaml"], "tests": tests}))
    assert "SUCCESS" in run(PROMTOOL, "test", "rules", tmp_path / "tests.yaml")
    assert "SUCCESS" in run(PROMTOOL, "check", "rules", RULES)
