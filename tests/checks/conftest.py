from datetime import date

import pytest
import yaml

from benchmarks.gate_year import record_gate
from dayclose.checks import run_checks, validate_checks
from dayclose.plan.subject import Subject
from dayclose.spec.loader import load_pipeline
from dayclose.warehouse.migrate import migrate


class Gate:
    """A pipeline whose build left the tables `payments` (a load) and `mart` (a dated model)."""

    def __init__(self, db, folder):
        self.db, self.folder = db, folder

    def configure(self, text="", columns=None):
        self.columns = columns or {"payment_id": "bigint", "amount": "numeric", "memo": "text"}
        source = {"file": {"path": "payments.csv"}, "columns": self.columns, "min_rows": 0}
        basics = {"name": "pay", "sources": {"payments": source}, "dbt": {}, "publish": {"schema": "pay"}}
        (self.folder / "pipeline.yaml").write_text(yaml.safe_dump(basics, sort_keys=False) + text)
        self.pipeline = load_pipeline(self.folder)

    def subject(self, day, load):
        return Subject(
            day=day,
            vars=self.pipeline.vars_for(day),
            refs={"mart": "mart", "shop.mart.v2": "mart"},
            sources={"raw.payments": "payments"},
            loads={"payments": f"({load})"} if load else {},
            date_columns={"mart": "day"},
        )

    def run(self, day=date(2026, 1, 15), load=None):
        return {result.name: result for result in run_checks(self.db, self.pipeline, self.subject(day, load))}

    def close(self, day, load=None, publish=True):
        results = self.run(day, load)
        record_gate(self.db, "pay", day, list(results.values()), publish=publish)
        return results

    def check(self, **check):
        """The result of one declared check."""
        self.configure(yaml.safe_dump({"gate": [{"name": "it", **check}]}))
        return self.run()["it"]

    def validate(self):
        validate_checks(self.pipeline, self.subject(date(2026, 1, 15), "select 1"))


@pytest.fixture
def gate(warehouse, tmp_path):
    migrate(warehouse)
    gate = Gate(warehouse, tmp_path)
    gate.configure()
    return gate
