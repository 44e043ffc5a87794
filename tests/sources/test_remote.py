"""Real S3 and SFTP servers, both rclone's, on loopback ports."""

import hashlib
import io
import json
import random
import socket
import subprocess
import time
from contextlib import contextmanager

import paramiko
import pyarrow as pa
import pyarrow.parquet
import pytest

from dayclose.errors import ConfigError, PassingFault, Refused
from dayclose.warehouse.scratch import conda_programs

COLUMNS = {"id": "int", "memo": "text"}
FILE = {"path": "inbox/{date:%Y}/txn_*.csv", "marker": "inbox/{date:%Y}/_SUCCESS", "wait": {"timeout": "0s"}}
HOST_KEY, USER_KEY, STRANGE_KEY = (paramiko.ECDSAKey.generate() for _ in range(3))


def public(key):
    return f"{key.get_name()} {key.get_base64()}"


def private(key, passphrase=None):
    key.write_private_key(text := io.StringIO(), passphrase)
    return text.getvalue()


@contextmanager
def rclone(protocol, folder, *options):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [conda_programs("rclone", "rclone") / "rclone", "serve", protocol, folder, "--addr", f"127.0.0.1:{port}"]
    with subprocess.Popen([*command, "--config", "", "--read-only", "-q", *options]) as process:
        try:
            while True:
                assert process.poll() is None, "rclone did not start"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.05)
            yield port
        finally:
            process.kill()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    year = folder / "inbox" / "2026"
    year.mkdir(parents=True)
    (year / "txn_1.csv").write_text("id,memo\n1,Hà Nội\n")
    (year / "txn_2.csv").write_text("id,memo\n2,Huế\n")
    (year / "_SUCCESS").touch()
    memos = [random.Random(number).randbytes(1000).hex() for number in range(5000)]  # more than one 8 MB block
    pyarrow.parquet.write_table(pa.table({"id": range(5000), "memo": memos}), year / "big.parquet", compression="none")
    return folder


@pytest.fixture(scope="module")
def s3(served):
    with rclone("s3", served, "--auth-key", "bank,s3cret") as port:
        extra = {"endpoint_url": f"http://127.0.0.1:{port}"}
        yield {"conn_type": "aws", "login": "bank", "password": "s3cret", "extra": extra}


@pytest.fixture(scope="module")
def sftp(served, tmp_path_factory):
    keys = tmp_path_factory.mktemp("keys")
    (keys / "host").write_text(private(HOST_KEY))
    (keys / "users").write_text(public(USER_KEY))
    options = ["--user", "bank", "--pass", "s3cret", "--key", keys / "host", "--authorized-keys", keys / "users"]
    with rclone("sftp", served, *options) as port:
        fields = {"conn_type": "sftp", "host": "127.0.0.1", "port": port, "login": "bank", "password": "s3cret"}
        yield fields | {"extra": {"host_key": public(HOST_KEY)}}


@pytest.fixture(params=["s3", "sftp"])
def store(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def read(load, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))

    def read(connection, file=FILE):
        monkeypatch.setenv("AIRFLOW_CONN_STORE", json.dumps(connection))
        return load(COLUMNS, connection="store", file=file)

    return read


def test_a_glob_with_a_marker(read, store, load):
    assert read(store) == [("1", "Hà Nội"), ("2", "Huế")]
    assert [each["name"] for each in load.inputs] == ["inbox/2026/txn_1.csv", "inbox/2026/txn_2.csv"]


def test_a_large_parquet_file_and_its_checksum(read, store, load, served):
    path = "inbox/2026/big.parquet"
    rows = read(store, {"path": path})
    assert [memo for _, memo in rows] == pyarrow.parquet.read_table(served / path)["memo"].to_pylist()
    assert load.inputs[0]["sha256"] == hashlib.sha256((served / path).read_bytes()).hexdigest()


@pytest.mark.parametrize("path", ["inbox/2026/none.csv", "inbox/1999/*.csv", "inbox/2026"])
def test_a_missing_file(read, store, path):
    with pytest.raises(PassingFault, match=r"there is no file inbox/.* on store"):
        read(store, {"path": path})
    with pytest.raises(Refused, match="gave up"):
        read(store, FILE | {"path": path})


@pytest.mark.parametrize("path", ["inbox/2026/txn_1.csv", "inbox/*/txn_*.csv"])
def test_a_wrong_password_is_not_taken_for_a_missing_file(read, store, path):
    with pytest.raises(ConfigError, match="cannot read") as refusal:
        read(store | {"password": "hunter2"}, {"path": path})
    assert "hunter2" not in str(refusal.value)


def test_an_unreachable_server_is_a_passing_fault(read, store):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        port = closed.getsockname()[1]
        moved = store | {"port": port, "extra": store["extra"] | {"endpoint_url": f"http://127.0.0.1:{port}"}}
        with pytest.raises(PassingFault, match="cannot read"):
            read(moved, {"path": "inbox/2026/txn_1.csv"})


def test_s3_ignores_the_environments_credentials(read, s3, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "bank")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "s3cret")
    with pytest.raises(ConfigError, match="needs an access key"):
        read(s3 | {"login": None, "password": None})
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "other")
    assert len(read(s3, FILE | {"path": "s3://inbox/2026/txn_*.csv"})) == 2


def test_sftp_checks_the_host_key(read, sftp, tmp_path):
    with pytest.raises(ConfigError, match="is not known") as refusal:
        read(sftp | {"extra": {}})
    assert public(HOST_KEY) in str(refusal.value)
    with pytest.raises(ConfigError, match="does not match"):
        read(sftp | {"extra": {"host_key": public(STRANGE_KEY)}})
    with pytest.raises(ConfigError, match="should look like"):
        read(sftp | {"extra": {"host_key": "ssh-ed25519 nonsense"}})
    (tmp_path / ".ssh").mkdir()
    (tmp_path / ".ssh" / "known_hosts").write_text(f"[127.0.0.1]:{sftp['port']} {public(HOST_KEY)}\n")
    assert len(read(sftp | {"extra": {}})) == 2


def test_sftp_with_a_private_key(read, sftp):
    extra = sftp["extra"] | {"private_key": private(USER_KEY, "open"), "private_key_passphrase": "open"}
    assert len(read(sftp | {"password": None, "extra": extra})) == 2
    with pytest.raises(ConfigError, match="check it and its passphrase"):
        read(sftp | {"password": None, "extra": extra | {"private_key_passphrase": "shut"}})
