"""Keeps the workspace's name out of the data.

dbt_utils.union_relations, and many a model, store a relation's name in a column. Under plain dbt that is the
official name. Names that lead to a table, as in a catalog query or a function's argument, must stay the workspace's.
"""

import re
from collections.abc import Mapping

_TOKENS = re.compile(
    r"""--[^\n]*|/\*.*?\*/|"[^"]*"|(?P<text>'(?:[^']|'')*')|(?P<opened>\w*)\s*\(|(?P<closed>\))|\w+""", re.S
)
_LOOKS_UP_NAMES = re.compile(r"information_schema|\bpg_\w+|reg(class|namespace|proc|type)", re.I)
_WORKSPACE_SCHEMA = re.compile(r'(?<=")dayclose_w\d{8}[^"]*(?=")|dayclose_w\d{8}\w*')
# What may stand before a bracket in which a name is only text: keywords, and functions of text.
_HARMLESS = re.compile(
    "|as|in|on|or|all|and|any|not|else|from|join|like|then|when|union|where|exists|select|values|lateral|materialized"
    "|cast|coalesce|concat|concat_ws|lower|md5|nullif|replace|split_part|trim|upper",
    re.I,
)


def with_official_names(sql: str, official_schemas: Mapping[str, str]) -> str:
    """Rewrites the string literals that are just a name. The mapping is from the workspace's schemas."""
    if _LOOKS_UP_NAMES.search(sql):
        return sql
    calls: list[str] = []

    def official(name: re.Match[str]) -> str:
        return official_schemas.get(name[0], name[0]).replace("'", "''")

    def rewrite(token: re.Match[str]) -> str:
        if token["opened"] is not None:
            calls.append(token["opened"])
        elif token["closed"] and calls:
            calls.pop()
        elif token["text"] and "dayclose_w" in token[0]:
            is_a_name = not re.search(r"\s", re.sub('"[^"]*"', "", token[0]))
            if is_a_name and all(map(_HARMLESS.fullmatch, calls)):
                return _WORKSPACE_SCHEMA.sub(official, token[0])
        return token[0]

    return _TOKENS.sub(rewrite, sql)
