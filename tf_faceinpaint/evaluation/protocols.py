"""Fills every case in every way, and gathers the scores into tables: lists of rows."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from tqdm import tqdm

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.attributes import ATTRIBUTES, EXPRESSION_ATTRIBUTES
from tf_faceinpaint.evaluation.cases import Case
from tf_faceinpaint.evaluation.fills import Fill, Subject
from tf_faceinpaint.evaluation.groups import GROUPS, groups_of
from tf_faceinpaint.evaluation.judges import Embed
from tf_faceinpaint.evaluation.metrics import frechet_distance, kernel_distance, pixel_scores

Row = dict[str, Any]
#: For each fill, and by the case's index: its scores.
Scores = dict[Fill, dict[int, dict[str, float]]]


def progress(cases: Sequence[Case], name: str) -> Iterable[tuple[int, Case]]:
    return enumerate(tqdm(cases, name, unit="face", disable=None, leave=False))


def means(scores: Sequence[Mapping[str, float]]) -> Row:
    names = dict.fromkeys(name for one in scores for name in one)
    return {"faces": len(scores)} | {n: float(np.mean([one[n] for one in scores if n in one])) for n in names}


def score_holes(
    kind: str, cases: Sequence[Case], fills: Sequence[Fill], judges: Mapping[str, Embed]
) -> tuple[list[Row], Scores]:
    scores: Scores = defaultdict(dict)
    features: dict[Fill, list[tuple[Array, Array]]] = defaultdict(list)
    for index, case in progress(cases, kind):
        hole = case.hole(kind, frame := case.face.load_aligned())
        truth = {name: judge(frame) for name, judge in judges.items()}
        for fill in fills:
            if (filled := fill.run(case, frame, hole)) is not None:
                scores[fill][index] = found = pixel_scores(frame, filled, hole)
                if "distance" in judges:
                    found["distance"] = float(np.linalg.norm(judges["distance"](filled) - truth["distance"]))
                if "fid" in judges:
                    features[fill].append((truth["fid"], judges["fid"](filled)))
    rows = []
    for fill in (fill for fill in fills if fill in scores):
        rows.append({"model": fill.model, "fill": fill.way} | means([*scores[fill].values()]))
        if len(features[fill]) > 1:
            real, made = map(np.stack, zip(*features[fill], strict=True))
            rows[-1] |= {"FID": frechet_distance(real, made), "KID x 1000": 1000 * kernel_distance(real, made)}
    return rows, scores


def by_group(cases: Sequence[Case], scores: Scores, judge: Embed) -> list[Row]:
    """Sex and age are the data's labels where it has them, and otherwise the judge's."""
    groups = []
    for case in cases:
        frame, labels = case.face.load_aligned(), np.array(case.face.attributes)
        groups.append(groups_of(frame, np.where(labels != 0, labels, judge(frame))))
    rows = []
    for fill in (fill for fill in scores if fill.way in ("alone", "reference")):
        for kind, name in ((kind, name) for kind, names in GROUPS.items() for name in names):
            if own := [found for index, found in scores[fill].items() if groups[index][kind] == name]:
                kept = {k: v for k, v in means(own).items() if k in ("faces", "PSNR in hole", "sharpness", "distance")}
                rows.append({"model": fill.model, "fill": fill.way, "group": f"{kind}: {name}"} | kept)
    return rows


def obedience(cases: Sequence[Case], subjects: Sequence[Subject], judge: Embed, guided: bool = False) -> list[Row]:
    """How often the judge sees what was asked for, under a mask, when one attribute alone is set.

    If `guided`, only the expression is asked for, against that of a reference, whose detail is carried over too.
    """
    asks = [(one, name) for one in subjects for name in one.capabilities.attributes]
    if guided:
        asks = [
            (one, name) for one, name in asks if "reference" in one.capabilities.uses and name in EXPRESSION_ATTRIBUTES
        ]
    seen = defaultdict(list)
    for _, case in progress([case for case in cases if asks and (case.reference or not guided)], "attributes"):
        hole = case.hole("masks", frame := case.face.load_aligned())
        given = {"reference": case.reference.load_aligned(), "likeness": True} if guided and case.reference else {}
        for subject, name in asks:
            fills = (subject.fill(frame, hole, attributes={name: x}, **given) for x in (True, False))
            seen[subject.name, name].append([judge(filled)[ATTRIBUTES.index(name)] for filled in fills])
    rows = []
    for (model, name), pairs in seen.items():
        yes, no = np.array(pairs).T
        shares = {"yes obeyed": yes > 0, "no obeyed": no < 0, "yes above no": yes > no}
        rows.append({"model": model, "attribute": name} | {key: float(x.mean()) for key, x in shares.items()})
    return rows


def accuracy(cases: Sequence[Case], name: str, classify: Embed) -> list[Row]:
    """Of a classifier on the real faces that have labels."""
    labels = np.array([case.face.attributes for case in cases])
    answers = np.array([classify(case.face.load_aligned()) for _, case in progress(cases, name)])
    counts = zip(ATTRIBUTES, (answers * labels > 0).sum(0), np.abs(labels).sum(0), strict=True)
    shares = {attribute: float(right / count) for attribute, right, count in counts if count}
    return [{"model": name, "mean": float(np.mean([*shares.values()]))} | shares] if shares else []
