"""The training loop: steps until a limit or a signal, and saves on the way."""

import contextlib
import math
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import keras
from filelock import FileLock, Timeout

from tf_faceinpaint.errors import InputError
from tf_faceinpaint.exporters.folder import save_folder
from tf_faceinpaint.model_directory import CHECKPOINT_FILE_NAME
from tf_faceinpaint.models.stored import named_weights, new_model
from tf_faceinpaint.terminal import tell
from tf_faceinpaint.training import checkpoint
from tf_faceinpaint.training.checkpoint import Record
from tf_faceinpaint.training.driver import Driver
from tf_faceinpaint.training.recipe import Recipe
from tf_faceinpaint.training.report import Report
from tf_faceinpaint.training.session import LOCK, Request, set_up
from tf_faceinpaint.training.state import State
from tf_faceinpaint.utils.atomic_write import PARTIAL_SUFFIX

MOST_SKIPS = 20  # in a row: enough for the loss scale to fall through its whole range


@contextlib.contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """SIGTERM or Ctrl-C sets the event. A second one acts as usual."""
    asked = threading.Event()
    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.getsignal(number) for number in (signal.SIGTERM, signal.SIGINT) if is_main}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler or signal.SIG_DFL)

    def handle(*_: object) -> None:
        asked.set()
        restore()

    for number in before:
        signal.signal(number, handle)
    try:
        yield asked
    finally:
        restore()


@contextlib.contextmanager
def owning(out: Path) -> Iterator[None]:
    try:
        held = FileLock(out / LOCK).acquire(blocking=False)
    except Timeout as error:
        raise InputError(f"{out}: another run is writing here") from error
    except OSError as error:
        raise InputError(f"{out}: could not be written ({error.strerror})") from error
    with held:
        for leftover in out.glob(f".*{PARTIAL_SUFFIX}"):
            leftover.unlink()
        yield


class Keeper:
    """Writes the run's folder. It is a model folder too, of the averaged weights."""

    def __init__(self, out: Path, driver: Driver, state: State, record: Record, told: Sequence[str]) -> None:
        self.out, self.driver, self.state, self.record = out, driver, state, record
        if not (out / CHECKPOINT_FILE_NAME).exists():
            self.save_checkpoint()
        self.report = Report(out, record, told)
        self.averaged = new_model(record.model, record.recipe["network"])

    def save_checkpoint(self) -> None:
        self.driver.settle()
        checkpoint.save(self.out / CHECKPOINT_FILE_NAME, self.record, self.state.saved)

    def save(self, last: bool) -> None:
        record, objective = self.record, self.state.objective
        self.save_checkpoint()
        for name, weight in named_weights(self.averaged).items():
            weight.assign(self.state.averages[name].numpy())
        self.report.reviewed(objective.review(self.averaged), objective.scored_on)
        about = record.recipe["network"], record.licence, record.images
        convert = last and keras.backend.backend() == "tensorflow"
        save_folder(self.out, self.averaged, *about, self.state.companions, convert)


def train(request: Request, recipe: Recipe, driver: Driver) -> bool:
    """Whether the run reached its limit. Otherwise a signal stopped it, and it is saved."""
    told: list[str] = []

    def say(line: str) -> None:
        told.append(line)
        tell(line)

    state, record = set_up(request, recipe, driver, say)
    with contextlib.ExitStack() as stack:
        asked_to_stop, keeper = stack.enter_context(stop_requests()), None
        driver.start(state)
        if driver.is_chief:
            stack.enter_context(owning(request.out))
            keeper = Keeper(request.out, driver, state, record, told)
            stack.callback(keeper.report.close)
        take_steps(recipe, driver, state, record, keeper, asked_to_stop)
        finished = recipe.run.is_over(record.step, record.seconds)
        if keeper:
            keeper.save(last=finished)
            outcome = "finished" if finished else "stopped; the same command resumes it"
            keeper.report.say(f"{request.out}: step {record.step}, {record.skipped} skipped; {outcome}")
    return finished


def take_steps(
    recipe: Recipe, driver: Driver, state: State, record: Record, keeper: Keeper | None, asked_to_stop: threading.Event
) -> None:
    """Workers decide from the means of their clocks alone, so all take the same steps."""
    run, skips, saved_at = recipe.run, 0, record.seconds
    began = time.monotonic() - record.seconds
    feed = driver.feed(state.objective.draw, run.seed, record.step, run.batch)
    while not run.is_over(record.step, record.seconds):
        progress = run.progress(record.step, record.seconds)
        clock = {
            "progress": progress,
            "rate": run.rate(record.step, progress),
            "average": min(run.average, record.step / (record.step + 9)),
            "seconds": time.monotonic() - began,
            "stop": float(asked_to_stop.is_set()),
            "step": record.step % 4096,
        }
        try:
            batch = next(feed)
        except InputError:  # a photo has gone or is damaged; the steps so far are good
            if keeper:
                keeper.save_checkpoint()
            raise
        logs = driver.step(batch, clock)
        agreed = {name: logs.pop(f"clock/{name}") for name in clock}
        if abs(agreed["step"] - clock["step"]) > 0.01:
            raise InputError("the workers resumed at different steps; all must read the chief's --out folder")
        record.step += 1
        record.seconds = agreed["seconds"] if driver.replicas > 1 else time.monotonic() - began
        bad = sorted((name for name, value in logs.items() if not math.isfinite(value)), key=lambda n: "gradient" in n)
        skips, record.skipped = skips + 1 if bad else 0, record.skipped + bool(bad)
        if skips >= MOST_SKIPS:
            problem = f"step {record.step}: {', '.join(bad)} not finite, {skips} steps in a row"
            raise InputError(f"{problem}; the last good checkpoint is whole, and a lower objective.rate may help")
        if keeper:
            if bad:
                keeper.report.say(f"step {record.step} skipped: {', '.join(bad)} not finite")
            keeper.report.stepped({} if bad else logs, progress)
        if agreed["stop"] or (driver.replicas == 1 and asked_to_stop.is_set()):
            return
        is_due = record.seconds - saved_at >= 60 * run.save_minutes and not run.is_over(record.step, record.seconds)
        if keeper and is_due and not bad:
            keeper.save(last=False)
            saved_at = record.seconds
