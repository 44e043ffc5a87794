"""Spares dbt work that it repeats for every node. None of this changes the SQL that dbt sends."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import MISSING
from functools import cache, partial
from typing import Any
from unittest.mock import patch

import jinja2
from dbt.adapters.base import BaseAdapter
from dbt.clients.jinja import MacroGenerator
from dbt.context import base, providers
from dbt.context.macros import MacroNamespace, MacroNamespaceBuilder
from dbt.context.manifest import ManifestContext
from dbt.contracts.graph.nodes import ParsedNode
from dbt.plugins.manager import PluginManager
from dbt_common import dataclass_schema
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients import agate_helper, jinja
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.events.base_types import BaseEvent
from dbt_common.events.event_manager import EventManager
from dbt_common.exceptions import base as errors
from mashumaro.jsonschema import schema as json_schemas

HEARD_EVENTS = ("NodeStart", "NodeFinished", "JinjaLogInfo")


@contextmanager
def shortcuts() -> Iterator[None]:
    replacements = [
        # Each context, of which a node takes several, binds every macro of every package.
        (MacroNamespaceBuilder, "build_namespace", _build_namespace),
        (ManifestContext, "to_dict", _context_to_dict),
        (base, "get_context_modules", cache(base.get_context_modules)),
        (providers, "wrapped_exports", _wrapped_on_call(providers.wrapped_exports)),
        (errors, "env_secrets", cache(errors.env_secrets)),
        # The same Jinja is compiled, and the same config validated, over and over.
        (MacroFuzzEnvironment, "compile", _compile),
        (MacroFuzzEnvironment, "parse", _parse),
        (dataclass_schema.dbtClassMixin, "validate", classmethod(_validate)),
        (jinja, "extract_toplevel_blocks", _extract_blocks),
        # Each look-up of a relation, and each query's result, does far more than it needs to.
        (BaseAdapter, "get_relation", _get_relation),
        (agate_helper, "build_type_tester", _type_tester),
        (agate_helper, "empty_table", cache(agate_helper.empty_table)),
        # The ledger keeps each node's SQL, and dbt's target folder is thrown away.
        (ParsedNode, "write_node", lambda *_: None),
        # Start-up compiles a class for each default in its schemas, walks the stack, and lists all modules.
        (json_schemas, "_default", lambda *_: MISSING),
        (BehaviorFlagRendered, "_default_source", staticmethod(lambda: "dbt")),
        (PluginManager, "get_prefixed_modules", staticmethod(_plugin_modules)),
        # Dozens of events a node become protobuf messages that nobody reads.
        (BaseEvent, "__init__", _defer_event),
        (BaseEvent, "__getattr__", _event_attribute),
        (EventManager, "fire_event", _fire_if_heard),
    ]
    with ExitStack() as stack:
        for owner, name, replacement in replacements:
            stack.enter_context(patch.object(owner, name, replacement))
        yield


class _BoundMacro(MacroGenerator):
    def __init__(self, macro: Any, context: Any, node: Any, stack: Any) -> None:
        self.macro, self.context, self.node, self.stack = macro, context, node, stack


def _build_namespace(builder: Any, macros_by_package: Mapping[str, Any], context: Any) -> Any:
    node, stack = builder.node, builder.thread_ctx
    packages = {
        package: {name: _BoundMacro(macro, context, node, stack) for name, macro in macros.items()}
        for package, macros in macros_by_package.items()
        if macros
    }
    internal: dict[str, Any] = {}
    for package in reversed(builder.internal_package_names_order):
        internal |= packages.pop(package, {})
    root = {} if builder.root_package == builder.search_package else packages.get(builder.root_package, {})
    return MacroNamespace(dict(root), dict(packages.get(builder.search_package, {})), internal, packages)


_plain_context_to_dict = ManifestContext.to_dict


def _context_to_dict(context: Any) -> Any:
    if not isinstance(context.namespace, MacroNamespace):
        return _plain_context_to_dict(context)
    members = super(ManifestContext, context).to_dict()
    for layer in reversed(list(context.namespace._search_order())):
        members.update(layer)
    return members


def _wrapped_on_call(exports: Callable[[Any], dict[str, Any]]) -> Callable[[Any], dict[str, Any]]:
    names = list(exports(None))

    def call(node: Any, name: str, *args: Any, **kwargs: Any) -> Any:
        return exports(node)[name](*args, **kwargs)

    return lambda node: {name: partial(call, node, name) for name in names}


_compiled: dict[tuple[Any, ...], Any] = {}


def _compile(environment: Any, source: Any, *args: Any, **kwargs: Any) -> Any:
    if args or kwargs or not isinstance(source, str):
        return jinja2.Environment.compile(environment, source, *args, **kwargs)
    key = (type(environment), environment.undefined is jinja2.Undefined, source)
    if key not in _compiled:
        _compiled[key] = jinja2.Environment.compile(environment, source)
    return _compiled[key]


_trees: dict[str, Any] = {}


def _parse(environment: Any, source: str) -> Any:
    if source not in _trees:
        _trees[source] = jinja2.Environment.parse(environment, source)
    return _trees[source]


_plain_extract_blocks = jinja.extract_toplevel_blocks
_blocks: dict[tuple[Any, ...], tuple[Any, list[Any]]] = {}


def _extract_blocks(text: str, allowed_blocks: Any, collect_raw_data: bool, warning_callback: Any = None) -> Any:
    if (key := (text, frozenset(allowed_blocks), collect_raw_data)) not in _blocks:
        warnings: list[Any] = []
        _blocks[key] = _plain_extract_blocks(text, allowed_blocks, collect_raw_data, warnings.append), warnings
    blocks, warnings = _blocks[key]
    for warning in warnings if warning_callback else ():
        warning_callback(warning)
    return blocks


_plain_get_relation = BaseAdapter.get_relation


def _get_relation(adapter: Any, database: str, schema: str, identifier: str) -> Any:
    names = (database, schema, identifier)
    if not all(isinstance(name, str) and '"' not in name for name in names) or (database, schema) not in adapter.cache:
        return _plain_get_relation(adapter, *names)
    with adapter.cache.lock:
        known = adapter.cache.relations.get(tuple(name.lower() for name in names))
    return next(iter(adapter._make_match([known.inner] if known else [], *names)), None)


_cached_type_tester = cache(agate_helper.build_type_tester)


def _type_tester(text_columns: Any, string_null_values: Any = ("null", "")) -> Any:
    return _cached_type_tester(frozenset(text_columns), string_null_values)


_plugin_modules = cache(PluginManager.get_prefixed_modules)
_plain_validate = dataclass_schema.dbtClassMixin.validate.__func__
_valid: set[tuple[type, str]] = set()


def _validate(cls: type, data: Any) -> None:
    if (key := (cls, repr(data))) not in _valid:
        _plain_validate(cls, data)
        _valid.add(key)


_plain_event_init, _plain_event_attribute = BaseEvent.__init__, BaseEvent.__getattr__
_plain_fire_event = EventManager.fire_event


def _defer_event(event: Any, *args: Any, **kwargs: Any) -> None:
    vars(event)["deferred"] = (args, kwargs)


def _event_attribute(event: Any, name: str) -> Any:
    if deferred := vars(event).pop("deferred", None):
        _plain_event_init(event, *deferred[0], **deferred[1])
    return _plain_event_attribute(event, name)


def _fire_if_heard(manager: Any, e: Any, level: Any = None, **kwargs: Any) -> None:
    matters = (level or e.level_tag()) in ("warn", "error") or kwargs.get("force_warn_or_error_handling")
    if matters or type(e).__name__ in HEARD_EVENTS:
        _plain_fire_event(manager, e, level, **kwargs)
