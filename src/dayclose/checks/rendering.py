"""Gate SQL is Jinja with dbt's ref, source and var, and nothing else."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from jinja2 import StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from dayclose.errors import ConfigError
from dayclose.plan.subject import Subject
from dayclose.spec.gate import Measured
from dayclose.warehouse.measure import rows_of

_JINJA = ImmutableSandboxedEnvironment(undefined=StrictUndefined)
_NO_DEFAULT = object()


def look_up(known: Mapping[str, Any], name: str, missing: str) -> Any:
    if name not in known:
        close = get_close_matches(name, known, n=1)
        raise ConfigError(f"{missing} {name}" + (f"; did you mean {close[0]}?" if close else ""))
    return known[name]


class _Functions:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self.refs_used: list[str] = []
        self.sources_used: list[str] = []

    def ref(self, *names: str, v: object = None, version: object = None) -> str:
        version = version if v is None else v
        self.refs_used.append(".".join(names) + ("" if version is None else f".v{version}"))
        return look_up(self._subject.refs, self.refs_used[-1], "the close builds no table called")

    def source(self, source_name: str, table_name: str) -> str:
        self.sources_used.append(table_name)
        return look_up(self._subject.sources, f"{source_name}.{table_name}", "the close reads no source called")

    def var(self, name: str, default: Any = _NO_DEFAULT) -> Any:
        if default is _NO_DEFAULT:
            return look_up(self._subject.vars, name, "the close has no var called")
        return self._subject.vars.get(name, default)

    def render(self, template: str) -> str:
        try:
            return _JINJA.from_string(template).render(ref=self.ref, source=self.source, var=self.var)
        except ConfigError:
            raise
        except Exception as error:  # a template can raise whatever its expressions do
            raise ConfigError(f"its Jinja cannot be rendered: {error}") from error


def render(template: str, subject: Subject) -> str:
    return _Functions(subject).render(template)


def rows_measured(check: Measured, subject: Subject) -> str:
    """A query for the rows that `of` and `where` name."""
    date_column = None
    if "(" not in check.of:
        relation = look_up(subject.loads, check.of, "`of` takes ref('model') or a source; pipeline.yaml loads no")
    else:
        functions = _Functions(subject)
        relation = functions.render(check.of if "{{" in check.of else f"{{{{ {check.of} }}}}")
        if len(functions.refs_used + functions.sources_used) != 1:
            raise ConfigError("`of` takes a source's name, one ref('model') or one source('source', 'table')")
        if functions.refs_used:
            date_column = subject.date_columns.get(functions.refs_used[0])
        elif (table := functions.sources_used[0]) in subject.loads and not check.where:
            raise ConfigError(f"source() also holds earlier dates; write `of: {table}`, or narrow it with `where`")
    where = render(check.where, subject) if check.where else None
    return rows_of(relation, date_column=date_column, day=subject.day, where=where)
