"""The bank's close, from a new installation to published marts. Each test goes on from the one before."""

import pytest

from tests.cluster import bank

GOOD, SPOILED = bank.FIRST_DAY, "2026-01-16"
SOURCES = ("customers", "accounts", "loans", "general_ledger", "transactions", "fx_rates")


@pytest.fixture(scope="module")
def good_run(cluster):
    run, state = bank.close(cluster, GOOD)
    assert state == "success", cluster.airflow().states(run)
    return run


def test_bi_reads_the_right_totals_of_a_good_date(cluster, good_run):
    assert bank.totals(cluster, GOOD) == bank.expected_totals(GOOD)


def test_each_phase_had_its_own_pod_whose_log_outlives_it(cluster, good_run):
    close = f"dayclose/pipeline=bank,dayclose/date={GOOD}"
    pods = [
        (pod["metadata"]["labels"]["dayclose/phase"], pod["spec"]["serviceAccountName"]) for pod in cluster.pods(close)
    ]
    duties = [("wait", "ingest"), *[("ingest", "ingest")] * len(SOURCES), ("build", "build"), ("gate", "gate")]
    duties += [("publish", "publish"), ("teardown", "publish")]
    assert sorted(pods) == sorted((phase, f"dayclose-{duty}") for phase, duty in duties)
    assert all(word in cluster.logs(close) for word in (*SOURCES, "mart_loans", "loans_match_ledger"))
    assert "loans_match_ledger" not in cluster.logs(f"{close},dayclose/phase=build")


def test_each_model_has_a_green_task_and_its_own_log(cluster, good_run):
    airflow = cluster.airflow("viewer")
    models = {task: state for task, state in airflow.states(good_run).items() if task.startswith("models.")}
    assert len(models) >= 25
    assert set(models.values()) == {"success"}
    assert [task for task in models if "Done." not in airflow.log(good_run, task)] == []
    assert "outstanding_vnd" in airflow.log(good_run, "models.mart_loans")


def test_a_spoiled_date_is_held_back_and_its_repair_is_published(cluster, good_run):
    yesterday = bank.marts(cluster)
    cluster.prepare_bank(SPOILED, spoil="ledger-mismatch")
    run, state = bank.close(cluster, SPOILED)
    assert state == "failed"
    assert [task for task, state in cluster.airflow().states(run).items() if state == "failed"] == ["gate"]
    assert "loans_match_ledger" in cluster.airflow().log(run, "gate")
    assert bank.marts(cluster) == yesterday

    cluster.prepare_bank(SPOILED)
    assert bank.close(cluster, SPOILED)[1] == "success"
    assert [bank.totals(cluster, day) for day in (GOOD, SPOILED)] == [
        bank.expected_totals(day) for day in (GOOD, SPOILED)
    ]


def test_only_the_build_image_has_dbt(cluster):
    probe = "import importlib.util, os; print(os.getuid(), importlib.util.find_spec('dbt'))"
    for workload in ("dayclose-scheduler", "dayclose-metrics"):
        assert cluster.exec(workload, "python", "-c", probe).split() == ["65534", "None"]
