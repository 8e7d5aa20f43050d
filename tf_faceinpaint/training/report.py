"""What a run tells: a progress bar, a log file, TensorBoard's events, scores and a picture sheet."""

import io
import json
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from tensorboard.compat.proto.event_pb2 import Event, SessionLog
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.event_file_writer import EventFileWriter
from tqdm import tqdm

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.errors import InputError
from tf_faceinpaint.terminal import tell
from tf_faceinpaint.training.checkpoint import Record
from tf_faceinpaint.training.objective import Review
from tf_faceinpaint.utils.atomic_write import write_bytes
from tf_faceinpaint.utils.text_escaping import escape_control_characters

LOG, EVENTS, SCORES, SHEET = "train.log", "tensorboard", "scores.json", "sheet.png"
LOG_SECONDS = 60


def sheet_of(rows: Sequence[Sequence[Array]]) -> Image.Image:
    return Image.fromarray(np.vstack([np.hstack(list(row)) for row in rows]))


def listed(values: Mapping[str, float]) -> str:
    return ", ".join(f"{name} {value:.4g}" for name, value in values.items())


class Report:
    """`earlier` are the lines that were told before the run's folder was known to be its own."""

    def __init__(self, out: Path, record: Record, earlier: Sequence[str]) -> None:
        self.out, self.record = out, record
        self.file = (out / LOG).open("a", 1, "utf-8")
        self.file.writelines(escape_control_characters(line) + "\n" for line in earlier)
        self.events = EventFileWriter(str(out / EVENTS))
        # TensorBoard then drops what a killed run logged after its last checkpoint.
        self.events.add_event(Event(step=record.step + 1, session_log=SessionLog(status=SessionLog.START)))
        self.bar = tqdm(total=1, disable=None, leave=False, bar_format="{percentage:3.0f}% |{bar:25}| {desc}")
        self.pending: dict[str, list[float]] = defaultdict(list)
        self.since = record.step, record.seconds

    def say(self, line: str) -> None:
        tell(line)
        self.file.write(escape_control_characters(line) + "\n")

    def add(self, values: Sequence[Summary.Value]) -> None:
        self.events.add_event(Event(wall_time=time.time(), step=self.record.step, summary=Summary(value=values)))

    def speed(self) -> float:
        steps, seconds = self.record.step - self.since[0], self.record.seconds - self.since[1]
        return steps * int(self.record.recipe["run"]["batch"]) / max(seconds, 1e-6)

    def stepped(self, logs: Mapping[str, float], done: float) -> None:
        for name, value in logs.items():
            self.pending[name].append(value)
        self.bar.set_description_str(f"step {self.record.step}, {self.speed():.1f} images/s", refresh=False)
        self.bar.update(min(done, 1) - self.bar.n)
        if self.record.seconds - self.since[1] > LOG_SECONDS:
            self.flush()

    def flush(self) -> None:
        if self.pending:
            means = {"images/s": self.speed()} | {name: float(np.mean(v)) for name, v in self.pending.items()}
            means |= {"skipped": self.record.skipped} if self.record.skipped else {}
            self.say(f"step {self.record.step}, {self.record.seconds / 60:.1f} min: {listed(means)}")
            self.add([Summary.Value(tag=f"train/{n.replace('/', ' per ')}", simple_value=v) for n, v in means.items()])
        self.pending.clear()
        self.since = self.record.step, self.record.seconds

    def write_report_file(self, file_name: str, content: bytes) -> None:
        """Logs a failed write and continues: on Windows, a viewer that has the file open prevents its replacement."""
        try:
            write_bytes(self.out / file_name, content)
        except InputError as error:
            self.say(f"warning: {error}; the run continues")

    def reviewed(self, review: Review, scored_on: str) -> None:
        self.flush()
        (scores, rows), png = review, io.BytesIO()
        (sheet := sheet_of(rows)).save(png, "PNG", compress_level=1)
        self.write_report_file(SHEET, png.getvalue())
        facts = {"step": self.record.step, "images": self.record.images, "skipped": self.record.skipped}
        self.write_report_file(SCORES, json.dumps(facts | {"on": scored_on, "scores": scores}, indent=2).encode())
        picture = Summary.Image(height=sheet.height, width=sheet.width, encoded_image_string=png.getvalue())
        scalars = [Summary.Value(tag=f"{scored_on}/{name}", simple_value=value) for name, value in scores.items()]
        self.add([*scalars, Summary.Value(tag="sheet", image=picture)])
        self.events.flush()
        self.say(f"step {self.record.step}, {scored_on}: {listed(scores)}")

    def close(self) -> None:
        self.bar.close()
        self.events.close()
        self.file.close()
