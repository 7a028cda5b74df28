"""A line for each board of a batch: live on a terminal, and as each ends anywhere else."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from tapref.event.batch import Job


@contextmanager
def shown(jobs: Sequence[Job]) -> Iterator[Callable[[Job], object]]:
    """Gives what to call when a job has its outcome."""
    console = Console()
    if console.is_terminal:
        with Live(console=console, get_renderable=lambda: _table(jobs), refresh_per_second=6):
            yield lambda job: None
    else:
        width = max(len(job.port) for job in jobs)
        yield lambda job: print(f"{job.port:{width}}  {job.station:18}  {job.outcome}\n", end="", flush=True)


def _table(jobs: Sequence[Job]) -> Table:
    table = Table.grid(padding=(0, 2))
    for no_wrap in (True, True, False):
        table.add_column(no_wrap=no_wrap)
    for job in jobs:
        progress = Table.grid(padding=(0, 2))
        progress.add_row(ProgressBar(total=1, completed=job.fraction, width=20), Text(job.step))
        outcome = Text(job.outcome, style="red" if job.failed else "green")
        table.add_row(Text(job.port), Text(job.station, style="bold"), outcome if job.outcome else progress)
    return table
