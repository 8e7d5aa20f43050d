"""An evaluation as Markdown, as a sheet of pictures, and as a plot."""

import io
from collections.abc import Mapping, Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from tf_faceinpaint.array_types import Array
from tf_faceinpaint.evaluation.cases import SQUARES, Case
from tf_faceinpaint.evaluation.fills import TELEA
from tf_faceinpaint.evaluation.protocols import Row, Scores
from tf_faceinpaint.utils.text_escaping import escape_control_characters

SHOWN, WORST, SIDE, CAPTION = 6, 4, 192, 16
DIGITS = {"PSNR": 2, "SSIM": 4, "L1": 4, "sharpness": 2, "FID": 2, "KID": 2}
NOTES = {
    "masks": "Paper 2's protocol: a mask fitted to each face. FID and KID use torchvision's Inception v3, not the "
    "original FID weights, and FID falls as the number of faces grows: compare it within one table only.",
    "strokes": "Paper 1's protocol: pairs by identity, and free-form holes. It reports 33.22 dB and SSIM 0.9505 for "
    "itself on CelebA, and 32.14 dB for DeepFill v2, but states neither its holes' sizes nor its crop.",
    "squares": "Centred squares, as a share of the width.",
    "groups": "Under masks. Pose and skin tone are estimated from the picture, and skin tone follows the light too.",
    "attributes": "Under masks, with one attribute set. The judge sees the whole face, of which the hole is a part.",
    "attributes with a reference": "The same, against the expression of a reference whose detail is carried over.",
    "accuracy": "Of the classifier, on the real faces.",
}


def cell(column: str, value: object) -> str:
    if isinstance(value, float):
        return f"{value:.{DIGITS.get(column.split()[0], 3)}f}"
    return escape_control_characters(value).replace("|", "\\|").replace("<", "\\<")


def markdown(title: str, tables: Mapping[str, Sequence[Row]]) -> str:
    lines = [f"# {cell('', title)}"]
    for name, rows in tables.items():
        columns = list(dict.fromkeys(column for row in rows for column in row))
        body = [columns, ["---"] * len(columns), *([cell(c, row.get(c, "")) for c in columns] for row in rows)]
        lines += ["", f"## {name}", "", NOTES[name], "", *(f"| {' | '.join(cells)} |" for cells in body)]
    return "\n".join(lines) + "\n"


def tiled(rows: Sequence[Sequence[tuple[str, Array | None]]], side: int = SIDE) -> Image.Image:
    """Rows of pictures, each under its caption."""
    sheet = Image.new("RGB", (max(map(len, rows)) * side, len(rows) * (side + CAPTION)))
    for y, row in zip(range(0, sheet.height, side + CAPTION), rows, strict=True):
        for x, (caption, picture) in zip(range(0, sheet.width, side), row, strict=False):
            if picture is not None:
                sheet.paste(ImageOps.contain(Image.fromarray(picture), (side, side)), (x, y + CAPTION))
                ImageDraw.Draw(sheet).text((x + 2, y + 2), ascii(caption)[1:-1][-side // 6 :])
    return sheet


def sheet(kind: str, cases: Sequence[Case], scores: Scores) -> bytes:
    """The first cases, and then the first model's worst by PSNR in the hole."""
    fills = sorted(scores, key=lambda fill: fill.way == TELEA)
    ranked = sorted(scores[fills[0]], key=lambda index: scores[fills[0]][index]["PSNR in hole"])
    chosen = [("", index) for index in range(min(SHOWN, len(cases)))] + [("worst: ", k) for k in ranked[:WORST]]
    rows = []
    for mark, index in chosen:
        case = cases[index]
        hole = case.hole(kind, frame := case.face.load_aligned())
        given = [(mark + case.face.name[-20:], frame), ("input", frame * (1 - hole[..., None]))]
        reference = "reference photo", case.reference.load_aligned() if case.reference else None
        rows.append([*given, reference, *((f"{f.model}: {f.way}", f.run(case, frame, hole)) for f in fills)])
    tiled(rows).save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def plot(rows: Sequence[Row]) -> bytes:
    """Paper 1's figures 7 and 8."""
    from matplotlib.figure import Figure

    figure = Figure((10, 4), layout="constrained")
    for axes, measure in zip(figure.subplots(1, 2), ("PSNR", "SSIM"), strict=True):
        for key in dict.fromkeys((row["model"], row["fill"]) for row in rows):
            points = np.array([(SQUARES[r["hole"]], r[measure]) for r in rows if (r["model"], r["fill"]) == key])
            axes.plot(*points.T, "o-", label=" " + escape_control_characters(": ".join(key)).replace("$", r"\$"))
        axes.set(xlabel="the square's side, % of the width", ylabel=measure)
    axes.legend()
    figure.savefig(png := io.BytesIO(), format="png")
    return png.getvalue()
