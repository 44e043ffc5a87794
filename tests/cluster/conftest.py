import pytest

from tests.cluster.deployment import Deployment


@pytest.fixture(scope="session")
def cluster():
    return Deployment()


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: left out of make test-cluster; make test-faults runs it")


def pytest_collection_modifyitems(items):
    # The bank's first close comes first, and what disturbs the deployment last.
    order = {"test_close": -3, "test_board": -2, "test_lockdown": -1, "test_faults": 1, "test_gitops": 2}
    items.sort(key=lambda item: order.get(item.path.stem, 0))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        report.sections.append(("the cluster", Deployment().describe()))
    return report
