"""The roles and databases that both sides start from."""

import uuid
from dataclasses import dataclass

import psycopg

from dayclose.warehouse import roles

OWNER = "oracle_owner"
ANALYST, MANAGER, AUDITOR = READERS = ("oracle_analyst", "oracle_manager", "oracle_auditor")
DUTY_ROLES = {duty: f"oracle_duty_{duty}" for duty in (*roles.DUTIES, roles.VIEW_OWNER)}
PASSWORD = "oracle"
NAME_PATTERN = "oracle_[0-9a-f]{32}"


@dataclass(frozen=True)
class Database:
    server: object
    name: str

    @classmethod
    def create(cls, server, template="template1"):
        name = f"oracle_{uuid.uuid4().hex}"
        with psycopg.connect(server.uri(), autocommit=True) as db:
            for role in (OWNER, *READERS):
                if not db.execute("select 1 from pg_roles where rolname = %s", [role]).fetchone():
                    db.execute(f"create role {role} login password '{PASSWORD}'")
            # dbt leaves idle connections behind, and a template must have none.
            db.execute("select pg_terminate_backend(pid, 5000) from pg_stat_activity where datname = %s", [template])
            db.execute(f"create database {name} owner {OWNER} template {template} strategy file_copy")
        return cls(server, name)

    def copy(self):
        copy = self.create(self.server, template=self.name)
        with self.as_superuser() as db:
            db.execute(f"alter database {copy.name} set timezone = '{db.info.parameter_status('TimeZone')}'")
        return copy

    def drop(self):
        with psycopg.connect(self.server.uri(), autocommit=True) as db:
            db.execute(f"drop database {self.name} with (force)")

    def uri(self, role):
        return f"postgres://{role}:{PASSWORD}@127.0.0.1:{self.server.port}/{self.name}"

    def as_superuser(self):
        return psycopg.connect(self.server.uri(self.name), autocommit=True)

    def create_duty_roles(self):
        with self.as_superuser() as db:
            roles.create_roles(db, DUTY_ROLES, dict.fromkeys(DUTY_ROLES, PASSWORD))
        with psycopg.connect(self.uri(DUTY_ROLES["publish"]), autocommit=True) as db:
            roles.set_up_ledger(db, DUTY_ROLES)

    def prepare(self, features, *, owner=OWNER, builder=OWNER):
        """What an administrator does by hand before the first night."""
        with self.as_superuser() as db:
            db.execute(
                "create schema crm; create table crm.customers (buyer text, tier int); create table crm.rates (rate int)"
            )
            db.execute(f"grant usage on schema crm to {builder}; grant select on all tables in schema crm to {builder}")
            if "database time zone" in features:
                db.execute(f"alter database {self.name} set timezone = 'Pacific/Auckland'")
            db.execute(f"set role {owner}")
            if "schema grants" not in features:
                db.execute(f"create schema shop; grant usage on schema shop to {', '.join(READERS)}")
            if "default privileges by hand" in features:
                db.execute("create schema if not exists shop")
                db.execute(f"alter default privileges in schema shop grant select on tables to {ANALYST}")

    def load_outside_tables(self, customers, rate):
        """As another tool would."""
        with self.as_superuser() as db:
            db.execute("truncate crm.customers, crm.rates")
            db.cursor().executemany("insert into crm.customers values (%s, %s)", customers)
            db.execute("insert into crm.rates values (%s)", [rate])
