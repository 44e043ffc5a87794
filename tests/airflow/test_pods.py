import json

import pytest

from dayclose.airflow.kube import judge
from dayclose.errors import ConfigError, EarlierDateOpen, PassingFault, Refused


def pod(state, **metadata):
    return {"metadata": metadata, "status": {"containerStatuses": [{"name": "base", "state": state}]}}


def ended(code, reason="Error", **report):
    return pod({"terminated": {"exitCode": code, "reason": reason, "message": json.dumps(report) if report else None}})


@pytest.mark.parametrize(
    ("seen", "kind", "cause"),
    [
        (ended(1, exit_code=1, message="Vault is sealed", error="KeyboardInterrupt"), PassingFault, "Vault is sealed"),
        (ended(2, exit_code=2, message="no such model"), ConfigError, "no such model"),
        (ended(2), ConfigError, "wrong arguments"),
        (ended(3, exit_code=3, message="a test failed", error="Refused"), Refused, "a test failed"),
        (ended(3, exit_code=3, message="Monday is open", error="EarlierDateOpen"), EarlierDateOpen, "Monday"),
        (ended(0, "Completed"), PassingFault, "no result"),
        (ended(137, exit_code=0, message=""), PassingFault, "exit code 137"),
        (ended(137, "OOMKilled"), PassingFault, "out of memory"),
        (None, PassingFault, "was deleted"),
        (pod({"running": {}}, deletionTimestamp="2026-01-15T00:00:00Z"), PassingFault, "was deleted"),
        (pod({"waiting": {"reason": "ImagePullBackOff", "message": "no image x"}}), PassingFault, "no image x"),
        ({"metadata": {}, "status": {"phase": "Failed", "reason": "Evicted"}}, PassingFault, "Evicted"),
    ],
)
def test_only_a_passing_fault_is_worth_a_retry(seen, kind, cause):
    error = judge("p", seen).ending.error
    assert type(error) is kind
    assert cause in str(error)


def test_success_takes_the_exit_code_and_the_report():
    ending = judge("p", ended(0, "Completed", exit_code=0, message="", publication=7)).ending
    assert (ending.error, ending.report["publication"]) == (None, 7)


def test_a_pending_pod_says_what_holds_it():
    condition = {"status": "False", "reason": "Unschedulable", "message": "0/1 nodes"}
    sight = judge("p", {"metadata": {}, "status": {"phase": "Pending", "conditions": [condition]}})
    assert (sight.ending, sight.obstacle) == (None, "Unschedulable: 0/1 nodes")
