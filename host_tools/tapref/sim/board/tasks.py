"""Stands in for `_asyncio`, the C half of MicroPython's asyncio, which would read the real clock."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TICKS_MASK = (1 << 30) - 1
_TICKS_HALF = 1 << 29


def _later(one: int, other: int) -> bool:
    return 0 < (one - other) & _TICKS_MASK < _TICKS_HALF


class TaskQueue:
    """Tasks in the order of their times, and in order of arrival among equals."""

    ticks: "Callable[[], int]"

    def __init__(self) -> None:
        self._tasks: list[Task] = []

    def peek(self) -> "Task | None":
        return self._tasks[0] if self._tasks else None

    def push(self, task: "Task", key: "int | None" = None) -> None:
        task.data = None
        task.ph_key = key = self.ticks() if key is None else key
        tasks = self._tasks
        index = len(tasks)
        while index and _later(tasks[index - 1].ph_key, key):
            index -= 1
        tasks.insert(index, task)

    def pop(self) -> "Task":
        return self._tasks.pop(0)

    def remove(self, task: "Task") -> None:
        self._tasks.remove(task)


class Task:
    """The fields are those that asyncio's loop reads.

    `state` is true while the task runs (a queue of its waiters, or a callback, once it has any), then None
    until its result is taken, then False. `data` is what it waits on, or the exception that it is due.
    """

    def __init__(self, coro: "Any", core: "dict[str, Any]") -> None:
        self.coro = coro
        self.data: Any = None
        self.state: Any = True
        self.ph_key = 0
        self._core = core

    def done(self) -> bool:
        return not self.state

    def cancel(self) -> bool:
        core = self._core
        if self.done():
            return False
        if self is core["cur_task"]:
            raise RuntimeError("can't cancel self")
        innermost = self
        while isinstance(innermost.data, Task):
            innermost = innermost.data
        ready = core["_task_queue"]
        if hasattr(innermost.data, "remove"):
            innermost.data.remove(innermost)
            ready.push(innermost)
        elif _later(innermost.ph_key, ready.ticks()):
            ready.remove(innermost)
            ready.push(innermost)
        innermost.data = core["CancelledError"]
        return True

    def __iter__(self) -> "Task":
        if self.done():
            self.state = False
        elif self.state is True:
            self.state = self._core["TaskQueue"]()
        elif not isinstance(self.state, TaskQueue):
            raise RuntimeError("can't wait")
        return self

    __await__ = __iter__

    def __next__(self) -> None:
        if self.done():
            raise self.data
        waiter = self._core["cur_task"]
        self.state.push(waiter)
        waiter.data = self
