"""Airflow, the clean-up, the metrics, the doctor and the image's build see the same pipelines."""

from pathlib import Path
from subprocess import CompletedProcess

import pytest

from dayclose.deploy.janitor import prune_archives
from dayclose.errors import ConfigError
from dayclose.spec.discovery import discover_pipelines, find_pipeline
from tests.support.project import dayclose

BANK = "name: bank\ndbt: {}\npublish: {schema: bank}\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setenv("DAYCLOSE_PIPELINES", str(tmp_path))

    def write(folders):
        for folder, text in folders.items():
            (tmp_path / folder).mkdir()
            (tmp_path / folder / "pipeline.yaml").write_text(text)

    return write


@pytest.fixture
def commanded(monkeypatch):
    """The folders on which a dayclose command was started."""
    folders = []

    def run(command):
        folders.append(Path(command[-1]).name)
        return CompletedProcess(command, 0)

    monkeypatch.setattr("subprocess.run", run)
    return folders


@pytest.mark.parametrize(
    ("folders", "owner", "broken"),
    [
        ({"bank": BANK, "_draft": BANK, ".old": BANK}, "bank", []),
        ({"retail": BANK, "_draft": BANK}, "retail", []),
        ({"a_copy": BANK, "bank": BANK, "copy": BANK}, "bank", ["a_copy", "copy"]),
        ({"one": BANK, "two": BANK}, None, ["one", "two"]),
        ({"bank": BANK + "selct: 1", "copy": BANK}, None, ["bank", "copy"]),
        ({"bank": "[", "copy": BANK}, None, ["bank", "copy"]),
        ({"retail": BANK + "gate: [", "copy": BANK}, None, ["copy", "retail"]),
    ],
)
def test_only_a_names_owner_runs_and_prunes(write, commanded, tmp_path, folders, owner, broken):
    write(folders)

    prune_archives()

    assert commanded == ([owner] if owner else [])
    assert sorted(folder.name for folder in discover_pipelines().broken) == broken
    if owner:
        assert find_pipeline("bank").folder.name == owner
    else:
        with pytest.raises(ConfigError, match="no sound pipeline called bank"):
            find_pipeline("bank")
    for folder in folders:
        if folder != owner and folders[folder] == BANK:
            assert "the name bank is" in dayclose("prune", tmp_path / folder, expect=2)


def test_an_image_bakes_no_draft_and_fails_on_a_contested_name(write, commanded):
    write({"bank": BANK, "_draft": "["})
    dayclose("chore", "each-pipeline", "bake")
    assert commanded == ["bank"]

    write({"copy": BANK})
    assert "copy: the name bank is taken" in dayclose("chore", "each-pipeline", "bake", expect=2)
