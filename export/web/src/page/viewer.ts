/** The photo on screen: before, after, the hole, and the slider between them. */

import type { Size } from "../utils/float-image";
import type { RenderedPatch } from "../worker";
import { context, element } from "./dom";

const LAYERS = ["before", "after", "hole"];
export const TINT = "#ff3d7f";

let original: ImageBitmap | undefined;

/** Shows `preview`, and scales the layers so that drawing on them is in the pixels of a photo of the given size. */
export function show(preview: ImageBitmap, [width, height]: Size): void {
  original?.close();
  original = preview;
  element("stage").style.setProperty("--ratio", `${width / height}`);
  for (const layer of LAYERS.map(context)) {
    Object.assign(layer.canvas, { width: preview.width, height: preview.height });
    if (layer.canvas.id !== "hole") layer.drawImage(preview, 0, 0);
    layer.scale(preview.width / width, preview.height / height);
    layer.imageSmoothingQuality = "high";
  }
  split(0);
}

/** Draws the original photo with `patches` over it, and their holes in `TINT`. */
export async function showPatches(patches: RenderedPatch[], [width, height]: Size): Promise<void> {
  const after = context("after");
  const hole = context("hole");
  const bitmaps = await Promise.all(
    patches.map((patch) => Promise.all([patch.pixels, patch.hole].map((data) => createImageBitmap(data)))),
  );
  for (const layer of [after, hole]) layer.clearRect(0, 0, width, height);
  if (original) after.drawImage(original, 0, 0, width, height);
  hole.globalCompositeOperation = "source-over";
  for (const [k, { box }] of patches.entries())
    for (const [n, layer] of [after, hole].entries()) {
      layer.drawImage(bitmaps[k][n], box[0], box[1]);
      bitmaps[k][n].close();
    }
  Object.assign(hole, { globalCompositeOperation: "source-in", fillStyle: TINT }).fillRect(0, 0, width, height);
}

/** The share of the width, in percent, that shows the photo as it was. */
export function split(percent: number): void {
  element("compare").value = `${percent}`;
  element("stage").style.setProperty("--split", `${percent}%`);
  element("stage").style.setProperty("--share", `${percent / 100}`);
}

element("compare").oninput = () => split(element("compare").valueAsNumber);
