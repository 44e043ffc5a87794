"""What can be told of a node from its code and that of the macros which it may call."""

import hashlib
import json
import os
import re
import uuid
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property, reduce
from pathlib import Path
from typing import Any

from dayclose.dbt import internals
from dayclose.spec.pipeline import DATE_VARS

_WORD = re.compile(r"[^\W\d]\w*")
# Neither a string nor nested dicts end an expression. Jinja's own lexer would not take a node's text with its config.
_PLAIN = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[^{}'"]"""
_NESTED = reduce(lambda inner, _: rf"{_PLAIN}|\{{(?:{inner})*+\}}", range(6), _PLAIN)
_JINJA = re.compile(rf"\{{\{{(?:{_NESTED})*+\}}\}}|\{{\{{.*?\}}\}}|\{{%.*?%\}}", re.DOTALL)
_CONFIG_CALL = re.compile(
    r"""\bconfig\s*\((?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^"'])*?\)\s*[-+]?[}%]\}""", re.DOTALL
)
_STRING = re.compile(r"""'[^']*'|"[^"]*\"""")
_COMPUTED_VAR = re.compile(r"""\bvar\s*\(\s*(?!(?:"[^"]*"|'[^']*')\s*[,)])""")
_ENV_VAR = re.compile(r"""env_var\s*\(\s*\\?["']([^"'\\]+)""")
_CLOCKS = {"run_started_at", "invocation_id", "datetime"}
_UNKNOWN_ENV_VAR = re.compile(r"""env_var\s*\(\s*[^\s"'\\]""")
_SETTINGS = (
    *("schema", "alias", "identifier", "quoting", "meta", "tags", "depends_on_nodes", "constraints"),
    *("given", "expect", "overrides", "arguments", "returns"),
)
_DBTS_OWN = ("dbt", "dbt_postgres")


class Code:
    """Macros are found by name. That finds more than dbt's list of dependencies, which misses some that are called."""

    def __init__(self, manifest: Any, variables: Mapping[str, Any]) -> None:
        self.manifest, self.variables = manifest, variables
        self._macros: dict[str, str] = defaultdict(str)
        dbts_own = set()
        for macro in manifest.macros.values():
            name = re.sub("^(default|postgres)__|^test_", "", macro.name)
            if macro.package_name in _DBTS_OWN:
                dbts_own.add(name)
            else:
                self._macros[name] += macro.macro_sql
        # dbt calls these itself, for any node.
        self._overrides = {name for name in self._macros if name in dbts_own or name.startswith("materialization_")}
        self._words: dict[str, set[str]] = {}

    def _called(self, text: str) -> list[str]:
        """The names of the project's and its packages' macros that Jinja may call, in the end."""
        pending = [text]
        found: set[str] = set()
        while pending:
            code = pending.pop()
            if code not in self._words:
                self._words[code] = set(_WORD.findall(" ".join(_JINJA.findall(code))))
            new = (self._words[code] & self._macros.keys()) - found
            found |= new
            pending += [self._macros[name] for name in new]
        return sorted(found)

    def _with_macros(self, text: str) -> str:
        return "\n".join([text, *(self._macros[name] for name in self._called(text))])

    def _query_jinja(self, resource: Any) -> str:
        """The Jinja that makes a node's query, without its config and hooks."""
        return " ".join(_JINJA.findall(self._with_macros(_CONFIG_CALL.sub("}}", resource.raw_code))))

    def uses_this(self, resource: Any) -> bool:
        return bool(re.search(r"\bthis\b", self._query_jinja(resource)))

    def varies_by_date(self, resource: Any, resources: Mapping[str, Any]) -> bool:
        inlined = [resources[key] for key in resource.depends_on_nodes if key in resources]
        inlined = [each for each in inlined if getattr(each.config, "materialized", None) == "ephemeral"]
        # Packages mention the clock in macros that every model reaches. A view that uses it there is replaced nightly.
        own_jinja = _STRING.sub("", " ".join(_JINJA.findall(_CONFIG_CALL.sub("}}", resource.raw_code))))
        is_dated = {*DATE_VARS} & {*_WORD.findall(self._query_jinja(resource))} or _CLOCKS & {*_WORD.findall(own_jinja)}
        return bool(is_dated) or any(self.varies_by_date(each, resources) for each in inlined)

    def _run_hooks(self, tag: str = "") -> list[Any]:
        hooks = [node for node in self.manifest.nodes.values() if node.resource_type == "operation"]
        return [hook for hook in hooks if not tag or tag in hook.tags]

    @cached_property
    def _late_grants(self) -> list[str]:
        """The statements that grant something on a relation, in the root project's on-run-end."""
        own = [
            hook for hook in self._run_hooks("on-run-end") if hook.package_name == self.manifest.metadata.project_name
        ]
        text = "\n".join(self._with_macros(hook.raw_code) for hook in own)
        return re.findall(r"(?is)\bgrant\s+(?:select|all)\b[^;]*?\bon\s(?!\s*schema\b)([^;]*?)\bto\b", text)

    def is_granted_at_the_end(self, view: Any) -> bool:
        """A view must be frozen before its tests run, so this cannot wait until the hook has run."""
        for subject in self._late_grants:
            is_computed = "{{" in subject and not re.search(r"\bref\(|\}\}\.\w", subject)
            if is_computed or re.search(
                rf"(?i)\ball\s+tables\b|\b({re.escape(view.name)}|{re.escape(view.alias)})\b", subject
            ):
                return True
        return False

    @cached_property
    def hook_code(self) -> str:
        """All hooks, with their macros."""
        hooks = {hook.raw_code for hook in self._run_hooks()}
        for node in self.manifest.nodes.values():
            for name in ("pre_hook", "post_hook"):
                hooks |= {hook.sql for hook in getattr(node.config, name, None) or ()}
        return self._with_macros("\n".join(sorted(hooks)))

    def fingerprints(self, resources: Mapping[str, Any], functions: Mapping[str, str]) -> dict[str, str]:
        """For each node, a digest that changes with anything in the code that can change its rows.

        `functions` has the code of the warehouse's functions of each name. In doubt, it takes in too much.
        """
        hooks = "\n".join(hook.raw_code for hook in self._run_hooks("on-run-start"))
        overrides = " ".join(f"{{{{ {name} }}}}" for name in sorted(self._overrides))
        for_all = _digest(internals.project_settings(), self._inputs(self._with_macros(hooks + overrides), functions))
        found = {}
        for key, resource in resources.items():
            text = self._with_macros(_own_text(resource))
            jinja = " ".join(_JINJA.findall(text))
            parts: list[Any] = [for_all, self._inputs(text, functions)]
            if re.search(r"\bgraph\b", jinja):
                parts.append(self._whole_graph)
            if re.search(r"\bcontext\s*(\[|\.get\b)", jinja):  # it may call any macro
                parts.append(sorted(self._macros.items()))
            if re.search(r"\b(description|columns)\b", jinja) or getattr(resource.config, "persist_docs", None):
                parts.append(_descriptions(resource))
            if _UNKNOWN_ENV_VAR.search(jinja):
                parts.append(uuid.uuid4())
            found[key] = _digest(*parts)
        return found

    @cached_property
    def _whole_graph(self) -> str:
        parts = (self.manifest.nodes, self.manifest.sources, self.manifest.exposures)
        return _digest(*((_own_text(each), _descriptions(each)) for part in parts for _, each in sorted(part.items())))

    def _inputs(self, code: str, functions: Mapping[str, str]) -> list[Any]:
        """The code, with the vars, environment variables and warehouse functions that it names, and those name."""
        variables: dict[str, Any] = {}
        text = code
        # A var whose name is put together in Jinja may be any of them.
        while new := {
            name: value
            for name, value in self._all_vars.items()
            if name not in variables
            and (_COMPUTED_VAR.search(text) or re.search(rf"[\"']{re.escape(name)}\\?[\"']", text))
        }:
            variables |= new
            text += self._with_macros(json.dumps(new, default=str, sort_keys=True))
        names = tuple(_ENV_VAR.findall(text))
        environment = sorted((name, value) for name, value in os.environ.items() if name.startswith(names))
        called: dict[str, str] = {}
        words = set(_WORD.findall(text.lower()))
        while more := (words & functions.keys()) - called.keys():
            called |= {name: functions[name] for name in more}
            words = set(_WORD.findall(" ".join(functions[name] for name in more).lower()))
        return [text, environment, sorted(called.items())]

    @cached_property
    def _all_vars(self) -> dict[str, Any]:
        """By name, with the values that it has for any package."""
        found = defaultdict(list)
        for name, value in [*internals.project_vars().items(), *self.variables.items()]:
            found[name].append(value)
            for inner, inner_value in value.items() if isinstance(value, dict) else ():
                found[str(inner)].append(inner_value)
        return found

    @cached_property
    def _env_values(self) -> re.Pattern[str] | None:
        texts = [json.dumps(self._all_vars, default=str), *self._macros.values(), self.hook_code]
        texts += [node.raw_code for node in self.manifest.nodes.values()]
        names = {*self.manifest.env_vars, *_ENV_VAR.findall("\n".join(texts))}
        values = sorted(filter(None, (os.getenv(name, "").strip() for name in names)), key=len, reverse=True)
        # A short value is hidden only as a word of its own, or it would take pieces out of every name.
        patterns = [re.escape(value) if len(value) > 7 else rf"(?<!\w){re.escape(value)}(?!\w)" for value in values]
        return re.compile("|".join(patterns)) if patterns else None

    def without_env_values(self, text: str) -> str:
        return self._env_values.sub("[env_var]", text) if self._env_values else text

    def sql_to_record(self, resource: Any) -> str | None:
        """Jinja can disguise the value of an env_var, so a node that may use one is recorded as it was written."""
        compiled = getattr(resource, "compiled_code", None)
        if compiled and self._may_use_env_var(resource):
            return resource.raw_code
        return compiled and self.without_env_values(compiled)

    def _may_use_env_var(self, resource: Any) -> bool:
        words = set(_WORD.findall(self._query_jinja(resource) + json.dumps(_test_arguments(resource), default=str)))
        through_vars = (str(self._all_vars[name]) for name in words & self._all_vars.keys())
        inlined = (
            self.manifest.nodes[each.id]
            for each in getattr(resource, "extra_ctes", ())
            if each.id in self.manifest.nodes
        )
        return (
            "env_var" in words
            or any("env_var" in each for each in through_vars)
            or any(map(self._may_use_env_var, inlined))
        )


def _test_arguments(resource: Any) -> Any:
    return getattr(getattr(resource, "test_metadata", None), "kwargs", None)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def _own_text(resource: Any) -> str:
    """A node's code and settings. A path, a description or a test's place in a file changes nothing."""
    parts: dict[str, Any] = {name: getattr(resource, name, None) for name in _SETTINGS}
    if resource.resource_type == "seed":
        parts["seed"] = hashlib.sha256(_seed_bytes(resource)).hexdigest()
    parts["config"] = resource.config.to_dict()
    parts["test"] = _test_arguments(resource)
    columns = getattr(resource, "columns", {}).values()
    parts["columns"] = [
        (each.name, each.data_type, each.constraints, each.meta, each.tags, each.config) for each in columns
    ]
    # Documenting or testing a column adds it to that list, and says nothing else of it.
    parts["columns"] = [each for each in parts["columns"] if any(each[1:5])]
    return f"{getattr(resource, 'raw_code', '')}\n{json.dumps(parts, default=str, sort_keys=True)}"


def _descriptions(resource: Any) -> list[str]:
    columns = getattr(resource, "columns", {})
    return [getattr(resource, "description", ""), *(f"{name}: {each.description}" for name, each in columns.items())]


def _seed_bytes(seed: Any) -> bytes:
    # dbt's own checksum is only the path for a file of more than 1 MB.
    return Path(seed.root_path, seed.original_file_path).read_bytes()
