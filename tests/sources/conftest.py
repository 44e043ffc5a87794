from datetime import date

import psycopg
import pytest
import yaml
from psycopg import sql

from dayclose.sources import load_source, wait_for_source
from dayclose.spec.loader import load_pipeline

DAY = date(2026, 1, 15)


@pytest.fixture(scope="module")
def database(server, request):
    """The URI of a database that a module's tests share, since each rolls back."""
    return server.create_database(f"sources_{request.path.stem}")


@pytest.fixture
def declare(tmp_path):
    """Writes a pipeline with the given sections, and reads it as dayclose does."""

    def declare(**sections):
        content = {"name": "bank", "dbt": {}, "publish": {"schema": "bank"}, **sections}
        (tmp_path / "pipeline.yaml").write_text(yaml.safe_dump(content, sort_keys=False))
        return load_pipeline(tmp_path)

    return declare


@pytest.fixture
def load(database, declare):
    """Loads a source as the ingest phase does, and returns its rows as text. `load.inputs` is what was read."""

    def load(columns, **source):
        pipeline = declare(sources={"txn": {"columns": columns, **source}})
        types = pipeline.sources["txn"].column_types
        names = {name: sql.Identifier(name).as_string() for name in types}
        with db.transaction(force_rollback=True):
            declared = ", ".join(f"{names[name]} {kind}" for name, kind in types.items())
            db.execute(f"create table txn ({declared}, business_date date not null default '{DAY}')")
            wait_for_source(pipeline, "txn", DAY, print)
            loaded = load_source(db, pipeline, "txn", DAY, sql.Identifier("txn"))
            rows = db.execute(f"select {', '.join(f'{name}::text' for name in names.values())} from txn").fetchall()
        assert loaded.row_count == len(rows)
        load.inputs = loaded.inputs
        return rows

    with psycopg.connect(database, autocommit=True, options="-c synchronize_seqscans=off") as db:
        yield load


@pytest.fixture
def load_file(load, tmp_path):
    def load_file(content, columns, name="txn.csv", min_rows=1, **settings):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load(columns, file={"path": name, **settings}, min_rows=min_rows)

    return load_file
