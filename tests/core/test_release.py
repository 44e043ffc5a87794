"""What the release counts, and what it does not."""

import shutil

import pytest

from dayclose.errors import ConfigError
from dayclose.spec.loader import load_pipeline
from dayclose.spec.release import lock_file_kept
from tests.support.project import Folder

FILES = {
    "shop/dbt/packages.yml": "packages: [{local: ../../_shared}, {local: \"{{ env_var('UNSET', '../../_other') }}\"}]",
    "shop/dbt/package-lock.yml": "packages: [{package: dbt-labs/dbt_utils, version: 1.3.0}]",
    "_shared/dbt_project.yml": "name: shared",
    "_shared/dependencies.yml": "packages: [{local: ../../_inner}, {local: ../../_shared}]",
    "_linked/one.sql": "select 1",
}


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def release(root):
    return load_pipeline(root / "shop").release


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "pipelines"
    Folder(root / "shop", {"models/two.sql": "select 2"}, {"packages-install-path": "vendor/packages"})
    write(root, FILES)
    (root / "shop/dbt/models/linked").symlink_to("../../../_linked")
    (root / "_linked/loop").symlink_to("../shop/dbt/models")
    (root / "_linked/dangling.sql").symlink_to("nowhere")
    return root


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("shop/dbt/package-lock.yml", True),
        ("shop/dbt/.dbtignore", True),
        ("shop/dbt/models/target/three.sql", True),
        ("_shared/macros/a.sql", True),
        ("_other/macros/a.sql", True),
        ("_inner/macros/a.sql", True),
        ("_linked/one.sql", True),
        ("shop/dbt/target/manifest.json", False),
        ("shop/dbt/vendor/packages/dbt_utils/a.sql", False),
        ("_shared/target/manifest.json", False),
    ],
)
def test_an_edit(root, name, counts):
    before = release(root)
    write(root, {name: "edited"})
    assert (release(root) != before) == counts


def test_the_place_of_the_checkout_does_not_count(root, tmp_path):
    assert release(shutil.copytree(root, tmp_path / "image", symlinks=True)) == release(root)


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_lock_file_that_dbt_writes_does_not_count(root, is_committed):
    lock = root / "shop/dbt/package-lock.yml"
    if not is_committed:
        lock.unlink()
    before = release(root)
    with lock_file_kept(lock.parent):
        lock.write_text("packages: [{package: dbt-labs/dbt_utils, version: 1.3.1}]")
    assert release(root) == before


def test_a_package_that_cannot_be_found_is_refused(root):
    write(root, {"shop/dbt/packages.yml": "packages: [{local: \"{{ env_var('UNSET') }}\"}]"})
    with pytest.raises(ConfigError, match=r"packages\.yml: cannot tell which folder"):
        release(root)
