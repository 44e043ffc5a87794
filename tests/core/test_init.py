"""dayclose init. The cluster's tests deploy what it makes."""

import zipfile

from tests.support.project import MON, Folder, dayclose, values


def test_a_new_repository_closes_a_date(tmp_path, warehouse):
    dayclose("init", tmp_path / "team")

    dayclose("run", tmp_path / "team/pipelines/reports", "--date", MON)

    assert values(warehouse, "select business_date from reports.closed_dates") == [MON]


def test_an_existing_project_is_copied_without_its_credentials_or_our_examples(tmp_path):
    files = {"models/logs/one.sql": "select 1 as n", "profiles.yml": "password: canary", ".env": "PASSWORD=canary"}
    project = Folder(tmp_path, files, {"name": "Risk_Reports"}).path / "dbt"
    team = project / "deployment"

    dayclose("init", team, "--dbt", project, "--schema", "no: 1")

    assert "It publishes 1 relation in no: 1." in dayclose("check", team / "pipelines/risk_reports")
    texts = [path.read_text() for path in team.rglob("*") if path.is_file() and path.suffix != ".whl"]
    assert [
        text for text in texts if "canary" in text or "pipelines/bank" in text or "charts/dayclose-dev" in text
    ] == []
    (wheel,) = team.glob("vendor/*.whl")
    assert [name for name in zipfile.ZipFile(wheel).namelist() if "pipelines/" in name] == []
    assert f"/source/vendor/{wheel.name}" in (team / "images/dbt-runner/Dockerfile").read_text()


def test_an_upgrade_replaces_only_dayclose(tmp_path):
    dayclose("init", tmp_path)
    ours, theirs = tmp_path / "charts/dayclose/templates/old.yaml", tmp_path / "environments/prod/values.yaml"
    ours.write_text("outdated")
    theirs.write_text("environment: ours")

    assert "is not empty" in dayclose("init", tmp_path, expect=2)
    dayclose("init", tmp_path, "--upgrade")

    assert not ours.exists()
    assert theirs.read_text() == "environment: ours"


def test_a_mistake_leaves_nothing_behind(tmp_path):
    assert "dbt_project.yml: No such file" in dayclose("init", tmp_path / "a", "--dbt", tmp_path, expect=2)
    assert "'Nightly' is not a usable name" in dayclose("init", tmp_path / "b", "--name", "Nightly", expect=2)

    assert list(tmp_path.iterdir()) == []
