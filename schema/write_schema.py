"""Writes docs/graph.schema.json from the reader's own vocabularies and rules, shapes.py and the manual.

usage: write_schema.py C-COMPILER RULES-PROGRAM [--check]
"""
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import shapes
from manual import describe
from values import (AMOUNT, FLAG, NAME, SHARED, TIME, VECTOR, Schema, definition_of, either, mapping_or, number,
                    one_or_many, ref, words)

ROOT = Path(__file__).parent.parent
OUTPUT = ROOT / "docs" / "graph.schema.json"
Rule = dict[str, Any]


def read_vocabularies(compiler: str) -> dict[str, list[str]]:
    sources = sorted(str(path) for path in (ROOT / "src" / "document").rglob("*.c"))
    text = subprocess.run([compiler, "-E", "-P", f"-I{ROOT / 'include'}", f"-I{ROOT / 'src'}", *sources],
                          check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    found = re.findall(r'sn_vocabulary \w+ =\s*\{\s*"([^"]+)",([^;]*);', text)
    return {title: re.findall(r'"([^"]*)"', known) for title, known in found}


class Writer:
    def __init__(self) -> None:
        self.faults: list[str] = []

    def mapping(self, title: str, places: str, keys: dict[str, Schema]) -> Schema:
        properties = {}
        for key, value in keys.items():
            description = describe(places, key)
            if not description:
                self.faults.append(f"no table at {places} describes `{key}` of {title}")
            # Beside a `$ref`, other keywords are ignored.
            shape: Schema = {"allOf": [value]} if "$ref" in value else value
            properties[key] = {"description": description, **shape}
        return {"title": title, "type": ["object", "null"], "properties": properties, "additionalProperties": False}

    def item(self, rule: Rule) -> Schema:
        least, most = (None, None) if rule["min"] == rule["max"] == 0 else (rule["min"], rule["max"])
        if rule["type"] == "group":
            keys = self.keys(rule["group"])
            within = shapes.GROUP_PLACES[rule["key"]]
            return mapping_or(self.mapping(f"`{rule['key']}`", within, keys), keys[rule["group"][0]["key"]])
        return {"flag": FLAG, "number": number(least, most), "whole": number(least, most, "integer"), "time": TIME,
                "choice": words(*rule["choices"]), "name": NAME, "amount": AMOUNT, "vector": VECTOR,
                "goal": either(NAME, VECTOR)}[rule["type"]]

    def keys(self, rules: list[Rule]) -> dict[str, Schema]:
        return {rule["key"]: one_or_many(self.item(rule), rule["most"]) if rule["most"]
                else self.item(rule) for rule in rules}

    def vocabulary(self, title: str, known: list[str]) -> Schema:
        if title not in shapes.MAPPINGS:
            return {"title": title, **words(*known)}
        places, keys = shapes.MAPPINGS[title]
        read = (set(known) | shapes.TAKEN_EARLY.get(title, set())) - shapes.MISPLACED.get(title, set())
        self.faults += [f"only one of src/document and schema/shapes.py has `{key}` in {title}"
                        for key in sorted(read ^ keys.keys())]
        return self.mapping(title, places, keys)

    def modifiers(self, tables: dict[str, Any]) -> dict[str, Schema]:
        common = {"type": words(*tables["modifiers"]), **self.keys(tables["common"])}
        each = {kind: self.mapping(f"the modifier `{kind}`", f"{shapes.PLACES[kind]} {shapes.PLACES['common']}",
                                   {**common, **self.keys(rules)})
                for kind, rules in tables["modifiers"].items()}
        by_type = [{"if": {"properties": {"type": {"const": kind}}, "required": ["type"]}, "then": ref(kind + "-keys")}
                   for kind in each]
        return {**{kind + "-keys": schema for kind, schema in each.items()}, "a modifier": {
            "type": "object", "if": {"required": ["profile"]}, "then": ref("the use of a profile"),
            "else": {"properties": {"type": common["type"]}, "required": ["type"], "allOf": by_type}}}

    def creature(self, tables: dict[str, Any]) -> Schema:
        places = shapes.PLACES["creature"]
        roles = {"type": ["object", "null"], "additionalProperties": False,
                 "properties": dict.fromkeys(tables["creature_roles"], ref("variations"))}
        return self.mapping("a creature", places,
                            {"roles": roles, **shapes.CREATURE, **self.keys(tables["creature"])})

    def whole(self, vocabularies: dict[str, list[str]], tables: dict[str, Any]) -> Schema:
        definitions = {title: self.vocabulary(title, known) for title, known in vocabularies.items()
                       if title not in shapes.LEFT_OUT}
        definitions |= {**SHARED, **shapes.RECURRING, **self.modifiers(tables), "a creature": self.creature(tables)}
        graph = definitions.pop("a graph")
        named = {definition_of(title): schema for title, schema in definitions.items()}
        used = set(re.findall(r'"#/definitions/([^"]*)"', json.dumps([graph, named])))
        self.faults += [f"only one of src/document and schema/shapes.py has {name}"
                        for name in sorted(used ^ named.keys())]
        return {"$schema": "http://json-schema.org/draft-07/schema#", "$comment": "Written by `make schema`.",
                **graph, "title": "A Sinew graph, variant or profile", "definitions": dict(sorted(named.items()))}


def laid_out(value: Any, indent: str = "") -> str:
    """With each key of a graph on one line, so that a change shows in a diff."""
    if not isinstance(value, dict) or "description" in value or '"description"' not in json.dumps(value):
        if indent != " " or not isinstance(value, dict):
            return json.dumps(value, ensure_ascii=False)
    lines = [f"{indent} {json.dumps(key)}: {laid_out(item, indent + ' ')}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def main(compiler: str, rules_program: str, *options: str) -> str | None:
    writer = Writer()
    tables = json.loads(subprocess.run([rules_program], check=True, stdout=subprocess.PIPE).stdout)
    text = laid_out(writer.whole(read_vocabularies(compiler), tables)) + "\n"
    if writer.faults:
        return "\n".join(dict.fromkeys(writer.faults))
    if "--check" not in options:
        OUTPUT.write_text(text, encoding="utf-8")
    return None if OUTPUT.read_text(encoding="utf-8") == text else "docs/graph.schema.json is stale; run: make schema"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
