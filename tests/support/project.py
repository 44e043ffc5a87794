"""Tiny pipelines for tests, and plain dbt to compare them with."""

import contextlib
import io
import json
import tempfile
from collections import Counter
from datetime import date, timedelta
from pathlib import Path
from textwrap import dedent
from urllib.parse import urlsplit

import psycopg
import yaml
from psycopg import sql

from dayclose.cli import main

MON, TUE, WED, THU, FRI = (date(2026, 1, 12) + timedelta(days=offset) for offset in range(5))
TODAY = """'{{ var("business_date") }}'::date"""


def dayclose(*args, expect=0):
    """Runs the command in this process, and returns its output, or its error if one is expected."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(arg) for arg in args])
    assert code == expect, err.getvalue()
    return err.getvalue().rpartition("error: ")[2] if expect else out.getvalue()


class Folder:
    """A pipeline called shop. Its dbt files are given by their path in the project."""

    def __init__(self, path, files, project=None, **spec):
        self.path = path
        self.spec = {"name": "shop", "dbt": {"project": "dbt"}, "publish": {"schema": "shop"}}
        self.configure(**spec)
        settings = {"name": "shop", "profile": "shop", **(project or {})}
        self.write({"dbt_project.yml": yaml.safe_dump(settings), **files})

    def configure(self, **spec):
        self.spec |= spec
        self.path.mkdir(parents=True, exist_ok=True)
        (self.path / "pipeline.yaml").write_text(yaml.safe_dump(self.spec, sort_keys=False))

    def write(self, files):
        for name, text in files.items():
            path = self.path / "dbt" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(dedent(text))

    def __call__(self, command, *args, expect=0):
        return dayclose(*command.split(), self.path, *args, expect=expect)

    def run(self, day, *args, expect=0):
        return self("run", "--date", day, *args, expect=expect)

    def phase(self, name, day, *args, key="nightly", expect=0):
        return self(f"phase {name}", "--date", day, "--run", key, *args, expect=expect)

    def json(self, command, *args):
        return json.loads(self(command, *args, "--json"))

    def states(self):
        return {date.fromisoformat(day["business_date"]): day["state"] for day in self.json("status")}


def plain_dbt(project_dir, uri, schema, variables, *args):
    """Runs a dbt command, `build` by default, with nothing of dayclose in the way."""
    from dbt.cli.main import dbtRunner

    parts = urlsplit(uri)
    target = {"type": "postgres", "host": parts.hostname, "port": parts.port, "user": parts.username}
    target |= {"password": parts.password, "dbname": parts.path[1:], "schema": schema, "threads": 4}
    with tempfile.TemporaryDirectory() as folder:
        profiles = {"plain": {"target": "prod", "outputs": {"prod": target}}}
        Path(folder, "profiles.yml").write_text(yaml.safe_dump(profiles))
        options = [
            "--project-dir",
            project_dir,
            "--profiles-dir",
            folder,
            "--profile",
            "plain",
            "--target-path",
            folder,
        ]
        options += ["--vars", json.dumps(variables, default=str), "--log-path", folder, "--log-level-file", "none"]
        options += ["--log-level", "error", "--no-send-anonymous-usage-stats", "--no-partial-parse", "--no-write-json"]
        outcome = dbtRunner().invoke([str(part) for part in (*(args or ["build"]), *options)])
    assert outcome.success, outcome.exception


def copy_loads(pipeline, warehouse_uri, plain_uri, day):
    """Gives plain dbt the loads that dayclose published for a date."""
    with psycopg.connect(warehouse_uri) as warehouse, psycopg.connect(plain_uri) as plain:
        plain.execute(f"create schema if not exists {pipeline.raw_schema}")
        for name, source in pipeline.sources.items():
            table = f"{pipeline.raw_schema}.{name}"
            columns = ", ".join(f"{column} {kind}" for column, kind in source.column_types.items())
            plain.execute(f"create table if not exists {table} ({columns}, business_date date)")
            with plain.cursor().copy(f"copy {table} from stdin") as copy:
                for row in rows(warehouse, f"select * from {table} where business_date = '{day}'"):
                    copy.write_row(row)


def snapshot(uri, ignore=(), schemas=None):
    """Every table and view outside dayclose's own schemas: its columns' types, and its rows as a multiset."""
    with psycopg.connect(uri) as db:
        relations = db.execute(
            """select nspname, relname, array_agg(array[attname, format_type(atttypid, atttypmod)] order by attname)
            from pg_class c join pg_namespace n on n.oid = relnamespace join pg_attribute on attrelid = c.oid
            where relkind in ('r', 'v', 'm') and attnum > 0 and not attisdropped and not attname = any(%s)
                and nspname !~ '^(pg_|information_schema|dayclose)' and coalesce(nspname = any(%s), true)
            group by 1, 2""",
            [list(ignore), schemas],
        ).fetchall()
        found = {}
        for schema, table, columns in relations:
            values = sql.SQL(", ").join(sql.SQL("{}::text").format(sql.Identifier(name)) for name, _ in columns)
            rows = db.execute(sql.SQL("select {} from {}").format(values, sql.Identifier(schema, table)))
            found[f"{schema}.{table}"] = (dict(columns), Counter(rows))
        return found


def rows(db, query):
    return db.execute(query).fetchall()


def values(db, query):
    return [row[0] for row in db.execute(query)]
