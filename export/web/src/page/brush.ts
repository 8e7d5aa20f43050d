/** Strokes by mouse, pen, touch or keyboard. */

import type { BrushStroke } from "../pipeline/brush-stroke";
import type { Size } from "../utils/float-image";
import { context, element } from "./dom";
import { TINT } from "./viewer";

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Calls `onStroke` with each finished stroke, in the pixels of a photo of `getPhotoSize()`. */
export function attachBrush(getPhotoSize: () => Size, onStroke: (stroke: BrushStroke) => void): void {
  const canvas = element<HTMLCanvasElement>("hole");
  const stage = element("stage");
  let stroke: BrushStroke | undefined;
  let cursor = [0.5, 0.5]; // as fractions of the photo

  const begin = () => {
    const radius = (element("size").valueAsNumber / 2 / canvas.clientWidth) * getPhotoSize()[0];
    stroke = { points: [], radius, isEraser: element("erase").checked };
  };
  const move = (to: number[]) => {
    cursor = to.map((fraction) => Math.min(1, Math.max(0, fraction)));
    for (const [k, name] of ["--x", "--y"].entries()) stage.style.setProperty(name, `${100 * cursor[k]}%`);
    if (!stroke) return;
    const [x, y] = cursor.map((fraction, k) => fraction * getPhotoSize()[k]);
    const layer = context("hole");
    const [lastX, lastY] = stroke.points.at(-1) ?? [x, y];
    stroke.points.push([x, y]);
    const globalCompositeOperation = stroke.isEraser ? "destination-out" : "source-over";
    Object.assign(layer, {
      globalCompositeOperation,
      strokeStyle: TINT,
      lineCap: "round",
      lineWidth: 2 * stroke.radius,
    });
    layer.stroke(new Path2D(`M${lastX} ${lastY}L${x + 0.01} ${y}`));
  };
  const end = () => {
    if (stroke) onStroke(stroke);
    stroke = undefined;
  };

  canvas.onpointermove = (event) =>
    event.isPrimary && move([event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight]);
  canvas.onpointerdown = (event) => {
    if (event.button || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    begin();
    canvas.onpointermove?.(event);
  };
  canvas.onpointerup = canvas.onpointercancel = canvas.onblur = end;
  canvas.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow && event.key !== " ") return;
    event.preventDefault();
    if (!arrow && stroke) return end();
    if (!arrow) begin();
    move(cursor.map((fraction, k) => fraction + (arrow?.[k] ?? 0) * (event.shiftKey ? 0.05 : 0.01)));
  };
  element("size").oninput = () => stage.style.setProperty("--size", `${element("size").value}px`);
}
