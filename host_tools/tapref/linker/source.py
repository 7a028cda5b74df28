"""A module's text and its tree, and edits to the text that leave every line where it is."""

import ast
from collections.abc import Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef


def module_name(path: str) -> str:
    return path.partition(".py")[0].removesuffix("/__init__").replace("/", ".")


def walk(node: ast.AST) -> Iterator[ast.AST]:
    """Every node that runs. MicroPython passes over annotations, and the build drops what only mypy reads."""
    yield node
    skipped = ("body",) if is_for_mypy(node) else ("annotation", "returns")
    for field, value in ast.iter_fields(node):
        if field not in skipped:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from walk(child)


def is_for_mypy(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING"


class Source:
    def __init__(self, path: str, text: bytes) -> None:
        self.path = path
        self.name = module_name(path)
        self.tree = ast.parse(text, path)
        self.nodes = list(walk(self.tree))
        # Python 3.11 does not say where the parts of an f-string lie, so they are left as they are.
        self.in_f_strings = {
            part.id if isinstance(part, ast.Name) else part.attr
            for node in self.nodes
            if isinstance(node, ast.JoinedStr)
            for part in ast.walk(node)
            if isinstance(part, ast.Name | ast.Attribute)
        }
        docstrings = {node.value for node in self.nodes if isinstance(node, ast.Expr)}
        self.strings = {
            node.value
            for node in self.nodes
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
        }
        self._text = text
        self._line_starts = [0]
        for line in text.splitlines(keepends=True):
            self._line_starts.append(self._line_starts[-1] + len(line))
        self._edits: list[tuple[int, int, bytes]] = []

    def imported_by(self, node: ast.ImportFrom) -> str:
        """The whole name of the module that a statement imports from."""
        package = self.path.split("/")[: -node.level] if node.level else []
        return ".".join([*package, *filter(None, [node.module])])

    def replace(self, node: ast.expr | ast.stmt, text: str) -> None:
        """An edit inside a node that is replaced whole is dropped."""
        start, end = self._span(node)
        self._edits.append((start, end, text.encode() + b"\n" * self._text.count(b"\n", start, end)))

    def rename(self, node: ast.Name | ast.arg | ast.Attribute | Function, old: str, new: str) -> None:
        start, end = self._span(node)
        size = len(old.encode())
        if isinstance(node, ast.Attribute):
            start = end - size
        elif isinstance(node, Function):
            start = self._text.index(old.encode(), self._text.index(b"def", start) + 3)
        self._edits.append((start, start + size, new.encode()))

    def edited(self) -> bytes:
        parts, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: (edit[0], -edit[1])):
            if start >= done:
                parts += [self._text[done:start], text]
                done = end
        return b"".join([*parts, self._text[done:]])

    def _span(self, node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
        assert node.end_lineno and node.end_col_offset is not None
        starts = self._line_starts
        return starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
