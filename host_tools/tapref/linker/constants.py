"""Puts each constant's value where it is used, as MicroPython's `const` does within one module.

A private constant then goes altogether. A public one stays for other programs, but is no longer imported.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from tapref.linker.source import Function, Source

_CAPITALS = re.compile(r"_?[A-Z][A-Z0-9_]*")
_PLAIN = (ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp, ast.Name, ast.operator, ast.unaryop, ast.Load)
_SMALL = 1 << 30  # past this, an ESP32 keeps a number in the heap


def fold_constants(program: Sequence[Source]) -> None:
    used_outside = {
        node.attr if isinstance(node, ast.Attribute) else node.name
        for source in program
        for node in source.nodes
        if isinstance(node, ast.Attribute | ast.alias)
    }
    used_outside |= {text for source in program for text in source.strings}
    changed = {
        node.attr
        for source in program
        for node in source.nodes
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
    }
    constants = {source.name: _constants(source, _foldable(source) - changed) for source in program}
    for source in program:
        own = constants[source.name]
        private = {name for name in own if name[0] == "_" and name not in used_outside}
        values = {name: value for name, value in own.items() if name in private or _is_small(value)}
        for statement in source.tree.body:
            names = {name for name, _ in _assigned(statement)}
            if names and names <= private:
                source.replace(statement, "pass")
        values |= _fold_imports(source, constants)
        for node in source.nodes:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in values:
                source.replace(node, f"({values[node.id]!a})")


def _is_small(value: Any) -> bool:
    return isinstance(value, int) and -_SMALL <= value < _SMALL


def _foldable(source: Source) -> set[str]:
    """Names in capitals that are bound once, and whose identity nothing asks about."""
    bound = Counter[str]()
    for node in source.nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bound[node.id] += 1
        elif isinstance(node, ast.alias):
            bound[node.asname or node.name] += 1
        elif isinstance(node, ast.arg):
            bound[node.arg] += 2
        elif isinstance(node, Function | ast.ClassDef | ast.ExceptHandler):
            bound[node.name or ""] += 2
        elif isinstance(node, ast.Compare) and any(isinstance(op, ast.Is | ast.IsNot) for op in node.ops):
            for side in (node.left, *node.comparators):
                bound[side.id if isinstance(side, ast.Name) else ""] += 2
    once = {name for name, times in bound.items() if times == 1 and _CAPITALS.fullmatch(name)}
    return once - source.in_f_strings - {"TYPE_CHECKING"}


def _assigned(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        target, value = statement.targets[0], statement.value
        pairs = [(target, value)]
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            parts = [*target.elts, *value.elts]
            if not any(isinstance(part, ast.Starred) for part in parts):
                pairs = list(zip(target.elts, value.elts, strict=False))
        for name, expression in pairs:
            yield name.id if isinstance(name, ast.Name) else "", expression


def _constants(source: Source, foldable: set[str]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for statement in source.tree.body:
        for name, expression in _assigned(statement):
            if isinstance(expression, ast.Call) and ast.unparse(expression.func) == "const":
                expression = expression.args[0]
            parts = list(ast.walk(expression))
            known = all(part.id in values for part in parts if isinstance(part, ast.Name))
            if name in foldable and known and all(isinstance(part, _PLAIN) for part in parts):
                value = eval(compile(ast.Expression(expression), source.path, "eval"), {}, values)
                if not isinstance(value, float):
                    values[name] = value
    return values


def _fold_imports(source: Source, constants: dict[str, dict[str, Any]]) -> dict[str, int]:
    """Takes small numbers, and `const` itself, which is the compiler's, out of the imports."""
    foldable, values = _foldable(source), {}
    for node in source.nodes:
        if isinstance(node, ast.ImportFrom):
            module, kept = source.imported_by(node), []
            for alias in node.names:
                name, value = alias.asname or alias.name, constants.get(module, {}).get(alias.name)
                if name in foldable and value is not None and _is_small(value):
                    values[name] = value
                elif (module, name) != ("micropython", "const"):
                    kept.append(alias)
            if len(kept) < len(node.names):
                shorter = ast.ImportFrom(node.module, kept, node.level)
                source.replace(node, ast.unparse(shorter) if kept else "pass")
    return values
