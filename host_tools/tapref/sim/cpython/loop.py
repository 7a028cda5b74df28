"""MicroPython's asyncio for CPython, which cannot run the real one. Tasks take the same turns."""

from collections.abc import Callable, Coroutine, Generator
from contextlib import suppress
from types import SimpleNamespace, coroutine
from typing import Any

from tapref.sim.board.clock import Stopped
from tapref.sim.board.tasks import Task

_Coroutine = Coroutine[Any, Any, Any]
_POLLIN = 1


class CancelledError(BaseException):
    pass


class TimeoutError(Exception):
    pass


@coroutine
def _suspend() -> Generator[None, None, None]:
    yield


class Loop:
    """One boot's event loop, on that boot's `time`, `select` and `_asyncio`."""

    def __init__(self, modules: dict[str, Any], report: Callable[[BaseException], None]) -> None:
        self._time = modules["time"]
        self._poll = modules["select"].poll()
        self._report = report
        self._handler: Callable[[Loop, dict[str, Any]], object] | None = None
        self._living: dict[Task, None] = {}
        self._flags: dict[ThreadSafeFlag, Task] = {}
        self.queue = modules["_asyncio"].TaskQueue
        self.ready = self.queue()
        self._core: dict[str, Any] = {
            "cur_task": None,
            "_task_queue": self.ready,
            "TaskQueue": self.queue,
            "CancelledError": CancelledError,
        }

    def module(self) -> SimpleNamespace:
        """What `import asyncio` gives."""
        return SimpleNamespace(
            CancelledError=CancelledError,
            TimeoutError=TimeoutError,
            Task=Task,
            Event=type("Event", (Event,), {"_loop": self}),
            ThreadSafeFlag=type("ThreadSafeFlag", (ThreadSafeFlag,), {"_loop": self}),
            create_task=self.create_task,
            current_task=self.current_task,
            get_event_loop=lambda: self,
            new_event_loop=self._renew,
            run=lambda main: self.run_until_complete(self.create_task(main)),
            sleep=lambda seconds: self.sleep_ms(int(seconds * 1000)),
            sleep_ms=self.sleep_ms,
            wait_for=lambda work, seconds: self.wait_for_ms(work, seconds and int(seconds * 1000)),
            wait_for_ms=self.wait_for_ms,
            gather=self.gather,
        )

    def abandon(self) -> None:
        """Unwinds every task now, while the board is off, and not whenever CPython collects it."""
        for task in list(self._living):
            with suppress(Stopped, Exception):
                task.coro.close()
        self._living.clear()

    def _renew(self) -> "Loop":
        self.ready = self._core["_task_queue"] = self.queue()
        for flag in list(self._flags):
            self._forget(flag)
        return self

    def set_exception_handler(self, handler: Callable[["Loop", dict[str, Any]], object] | None) -> None:
        self._handler = handler

    def current_task(self) -> Task:
        task: Task | None = self._core["cur_task"]
        if task is None:
            raise RuntimeError("no running event loop")
        return task

    def create_task(self, coro: _Coroutine) -> Task:
        if not hasattr(coro, "send"):
            raise TypeError("coroutine expected")
        task = Task(coro, self._core)
        self._living[task] = None
        self.ready.push(task)
        return task

    def _as_task(self, work: Task | _Coroutine) -> Task:
        return work if isinstance(work, Task) else self.create_task(work)

    def sleep_ms(self, ms: int) -> Generator[None, None, None]:
        return self._sleep_until(self._time.ticks_add(self._time.ticks_ms(), max(0, ms)))

    @coroutine
    def _sleep_until(self, ticks: int) -> Generator[None, None, None]:
        self.ready.push(self._core["cur_task"], ticks)
        yield

    def run_forever(self) -> None:
        self.run_until_complete(_forever())

    def run_until_complete(self, work: Task | _Coroutine) -> Any:
        main = self._as_task(work)
        while True:
            self._wait_for_a_task()
            task = self._core["cur_task"] = self.ready.pop()
            if task.done():
                self._unheeded(task)
                continue
            due, task.data = task.data, None
            try:
                if due:
                    task.coro.throw(due)
                else:
                    task.coro.send(None)
            except (CancelledError, Exception) as outcome:
                self._finish(task, outcome, heeded=task is main)
                if task is main:
                    self._core["cur_task"] = None
                    if isinstance(outcome, StopIteration):
                        return outcome.value
                    raise

    def _wait_for_a_task(self) -> None:
        time = self._time
        while True:
            first = self.ready.peek()
            ms = -1 if self._flags else 3
            if first:
                ms = max(0, time.ticks_diff(first.ph_key, time.ticks_ms()))
            for flag, _ in self._poll.ipoll(ms):
                self.ready.push(self._flags[flag])
                self._forget(flag)
            if ms == 0 or (ms < 0 and self.ready.peek()):
                return

    def _finish(self, task: Task, outcome: BaseException, heeded: bool) -> None:
        del self._living[task]
        waiters = task.state
        if callable(waiters):
            waiters(task, outcome)
            heeded = True
        elif waiters is not True:
            while waiters.peek():
                self.ready.push(waiters.pop())
                heeded = True
        task.state = None if waiters is True and not heeded else False
        if not heeded and not isinstance(outcome, CancelledError | StopIteration):
            self.ready.push(task)  # one turn in which another task may still ask for its result
        task.data = outcome

    def _unheeded(self, task: Task) -> None:
        if task.state is not None:
            return
        if self._handler:
            message = "Task exception wasn't retrieved"
            self._handler(self, {"message": message, "exception": task.data, "future": task})
        else:
            self._report(task.data)

    def watch(self, flag: "ThreadSafeFlag") -> None:
        task = self._flags[flag] = self.current_task()
        self._poll.register(flag, _POLLIN)
        task.data = SimpleNamespace(remove=lambda _: self._forget(flag))

    def _forget(self, flag: "ThreadSafeFlag") -> None:
        del self._flags[flag]
        self._poll.unregister(flag)

    async def wait_for_ms(self, work: Task | _Coroutine, ms: int | None) -> Any:
        task: Any = self._as_task(work)
        if ms is None:
            return await task
        waiter = self.current_task()
        outcome: list[Any] = []

        async def relay() -> None:
            try:
                outcome[:] = [await task, None]
            except (CancelledError, Exception) as error:
                outcome[:] = [None, error]
            if waiter.data is None:
                waiter.cancel()

        relayer: Any = self.create_task(relay())
        try:
            await self.sleep_ms(ms)  # type: ignore[misc]
        except CancelledError:
            if not outcome:
                relayer.cancel()
                raise
            if outcome[1]:
                raise outcome[1] from None
            return outcome[0]
        relayer.cancel()
        await relayer
        raise TimeoutError

    async def gather(self, *works: Task | _Coroutine) -> list[Any]:
        tasks = [self._as_task(work) for work in works]
        waiter = self.current_task()
        running = [task for task in tasks if not task.done()]
        failures: list[BaseException] = []

        def finished(task: Task, outcome: BaseException) -> None:
            running.remove(task)
            if not isinstance(outcome, StopIteration):
                failures.append(outcome)
            if (failures or not running) and waiter.data is waiting:
                self.ready.push(waiter)

        waiting = SimpleNamespace(remove=lambda _: None)
        for task in running:
            task.state = finished
        if running:
            waiter.data = waiting
            try:
                await _suspend()
            except CancelledError:
                for task in running:
                    task.cancel()
                raise
            finally:
                for task in running:
                    task.state = True
        for outcome in failures or [task.data for task in tasks]:
            if not isinstance(outcome, StopIteration):
                raise outcome
        return [task.data.value for task in tasks]


async def _forever() -> None:
    await _suspend()


class Event:
    _loop: Loop

    def __init__(self) -> None:
        self._set = False
        self._waiting = self._loop.queue()

    def is_set(self) -> bool:
        return self._set

    def set(self) -> None:
        while self._waiting.peek():
            self._loop.ready.push(self._waiting.pop())
        self._set = True

    def clear(self) -> None:
        self._set = False

    async def wait(self) -> bool:
        if not self._set:
            task = self._loop.current_task()
            self._waiting.push(task)
            task.data = self._waiting
            await _suspend()
        return True


class ThreadSafeFlag:
    _loop: Loop

    def __init__(self) -> None:
        self._set = False

    def ioctl(self, request: int, events: int) -> int:
        return events if self._set else 0

    def set(self) -> None:
        self._set = True

    def clear(self) -> None:
        self._set = False

    async def wait(self) -> None:
        if not self._set:
            self._loop.watch(self)
            await _suspend()
        self._set = False
