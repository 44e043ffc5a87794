import shutil

import pytest
import yaml

from tests.deploy.conftest import ROOT
from tests.support.project import dayclose


@pytest.fixture
def environments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(ROOT / "environments", tmp_path / "environments")


def pin(environments, digit, **others):
    images = {name: f"registry.example.com/{name}@sha256:{digit * 64}" for name in ("airflow", "dbtRunner", "ingest")}
    (environments / "dev/images.yaml").write_text(yaml.safe_dump({"images": images | others}))
    return images


def test_prod_takes_only_what_staging_has(environments):
    first = pin(environments, "1")
    change = dayclose("promote", "dev", "staging")
    assert "+++ b/environments/staging/images.yaml" in change
    assert all(f"+  {name}: {image}" in change for name, image in first.items())
    assert "already has" in dayclose("promote", "dev", "staging")
    pin(environments, "2")
    assert "prod takes only what staging has" in dayclose("promote", "dev", "prod", expect=2)
    dayclose("promote", "staging", "prod")
    assert yaml.safe_load((environments / "prod/images.yaml").read_text()) == {"images": first}


@pytest.mark.parametrize("ingest", ["registry.example.com/ingest:v2", "ingest@sha256:abc", None])
def test_nothing_moves_unless_all_three_are_pinned(environments, ingest):
    pin(environments, "1", ingest=ingest)
    before = (environments / "staging/images.yaml").read_text()
    assert "ingest should be pinned" in dayclose("promote", "dev", "staging", expect=2)
    assert (environments / "staging/images.yaml").read_text() == before


def test_wrong_names_are_refused(environments):
    assert "there is no environment qa" in dayclose("promote", "dev", "qa", expect=2)
    assert "dev takes its images from CI" in dayclose("promote", "prod", "dev", expect=2)
    assert "pass --folder" in dayclose("promote", "dev", "staging", "--folder", "elsewhere", expect=2)
