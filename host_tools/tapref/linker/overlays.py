"""Moves each function that has the comment `# rare` above it into a module of its own: an overlay.

In its place stands a stub of 32 bytes, which loads the overlay when it is called. The function keeps its
lines, and takes the globals that it names from its own module, which must therefore never rebind them.
"""

import ast
from collections.abc import Iterator, Mapping

from tapref.linker.source import Function, Source, walk

_MARK = b"# rare"
_STUB = "_stub"


def split_overlays(sources: Mapping[str, bytes], loader: str) -> dict[str, bytes]:
    """The sources with stubs, and an overlay for each, as "PATH#NUMBER".

    The module `loader` has `stub(NUMBER)`, and finds the function under the name `function` in the overlay.
    """
    linked: dict[str, bytes] = {}
    number = 0
    for path, text in sources.items():
        source, lines, first = Source(path, text), text.split(b"\n"), number
        for owner, function in _marked(source, lines):
            linked[f"{path}#{number}"] = _overlay(source, lines, owner, function)
            source.replace(function, f"{function.name} = {_STUB}({number})")
            number += 1
        opening = f"from {loader} import stub as {_STUB}; ".encode() if number > first else b""
        linked[path] = opening + source.edited()
    return linked


def _marked(source: Source, lines: list[bytes]) -> Iterator[tuple[str, Function]]:
    """Each rare function, after the name of its class if it has one."""
    marks = {number for number, line in enumerate(lines, 1) if line.strip() == _MARK}
    classes = [(node.name, node.body) for node in source.tree.body if isinstance(node, ast.ClassDef)]
    for owner, body in [("", source.tree.body), *classes]:
        for node in body:
            if isinstance(node, Function) and node.lineno - 1 in marks and not node.decorator_list:
                marks.remove(node.lineno - 1)
                yield owner, node
    if marks:
        raise _refusal(source, min(marks), "only a plain function or method can be rare")


def _overlay(source: Source, lines: list[bytes], owner: str, function: Function) -> bytes:
    rebound = {name for node in source.nodes if isinstance(node, ast.Global) for name in node.names}
    named = {node.id for node in walk(function) if isinstance(node, ast.Name)}
    if named & rebound or any(isinstance(node, ast.Name) for node in walk(function.args)):
        raise _refusal(source, function.lineno, "a rare function cannot use `global`, or a name as a default")
    body = b"\n".join(lines[function.lineno - 1 : function.end_lineno])
    if "super" in named:
        body = body.replace(b"super()", f"super({owner}, {function.args.args[0].arg})".encode())
        named.add(owner)
    ending = f"\nfunction = {function.name}\n"
    if needed := sorted(named & _globals(source)):
        ending += f"from {source.name} import {', '.join(needed)}\n"
    return b"\n" * (function.lineno - 2) + (b"if 1:\n" if owner else b"\n") + body + ending.encode()


def _globals(source: Source) -> set[str]:
    names = set()
    for statement in source.tree.body:
        for node in [statement] if isinstance(statement, Function | ast.ClassDef) else walk(statement):
            if isinstance(node, Function | ast.ClassDef):
                names.add(node.name)
            elif isinstance(node, ast.alias):
                names.add(node.asname or node.name.partition(".")[0])
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
    return names - {"TYPE_CHECKING"}


def _refusal(source: Source, line: int, why: str) -> SyntaxError:
    return SyntaxError(why, (source.path, line, 1, None))
