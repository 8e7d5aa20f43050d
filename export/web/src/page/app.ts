/** The page's state, and what each control does to it. */

import type { BrushStroke } from "../pipeline/brush-stroke";
import type { Size } from "../utils/float-image";
import type { FaceSettings, FaceSummary } from "../worker";
import { attachBrush } from "./brush";
import { element, make, say } from "./dom";
import { call, loading } from "./engine";
import { onPhoto, onPick } from "./sources";
import { show, showPatches } from "./viewer";

type Face = FaceSettings & FaceSummary & { referenceName?: string };

const LABELS: Record<string, string> = {
  smiling: "Smile",
  mouth_slightly_open: "Open mouth",
  no_beard: "Clean-shaven",
  heavy_makeup: "Make-up",
  young: "Young",
  male: "Masculine",
  chubby: "Full cheeks",
  big_nose: "Large nose",
};
const ANSWERS = { Yes: 1, Auto: 0, No: -1 };

let photo = {
  file: new File([], ""),
  size: [1, 1] as Size,
  faces: [] as Face[],
  strokes: [] as BrushStroke[],
  chosen: 0,
};
let steps = Promise.resolve();
let pending = 0;
let lastReferenceId = 0;
let isStale = false;

/** Steps run one at a time, so none sees a photo that is half replaced. */
function step(work: () => Promise<void>, about?: File): void {
  pending++;
  document.body.ariaBusy = "true";
  steps = steps
    .then(work)
    .catch((error: Error) => say(about ? `${about.name}: ${error.message}` : error.message, true))
    .finally(() => {
      document.body.ariaBusy = `${--pending > 0}`;
    });
}

/** Names the doubtful faces that are left unchanged; empty if there are none. */
function describeDoubtfulFaces(faces: Face[]): string {
  const faceNumbers = faces.flatMap((face, index) => (face.isDoubtful && face.keepMask ? [index + 1] : []));
  if (!faceNumbers.length) return "";
  const subject = faceNumbers.length === 1 ? `Face ${faceNumbers[0]} is` : `Faces ${faceNumbers.join(", ")} are`;
  return `${subject} doubtful and left unchanged. To include a face, select it and clear "Keep the mask".`;
}

function outcome(filled: number): string {
  const { faces, strokes } = photo;
  const removed = faces.filter((face) => face.isMasked && !face.keepMask).length;
  if (strokes.length) return filled ? "The marked area is filled." : "Nothing is marked.";
  if (!faces.length) return "No face found. You can mark an area with the brush.";
  if (!faces.some((face) => face.isMasked)) return "No mask found on any face. You can mark an area with the brush.";
  const summary = removed === 1 ? "Mask removed." : `${removed || "No"} masks removed.`;
  return `${summary} ${describeDoubtfulFaces(faces)}`.trimEnd();
}

async function render(detectionMs = 0): Promise<void> {
  isStale = false;
  const { patches, elapsedMs } = await call("renderPhoto", photo.faces, photo.strokes);
  await showPatches(patches, photo.size);
  element("download").disabled = !patches.length;
  element("time").textContent = patches.length ? `${Math.round(detectionMs + elapsedMs)} ms` : "";
  say(outcome(patches.length));
}

function showControls(): void {
  const face: Face | undefined = photo.faces[photo.chosen];
  element("face").hidden = !face;
  element("undo").disabled = !photo.strokes.length;
  if (!face) return;
  element("face-name").textContent =
    photo.faces.length > 1 ? `Face ${photo.chosen + 1} of ${photo.faces.length}` : "The face";
  Object.assign(element("keep"), { checked: face.keepMask, disabled: !face.isMasked });
  element("doubtful").hidden = !face.isDoubtful;
  element("score").textContent = `${Math.floor(100 * face.score)}%`;
  element("typical").disabled = !face.latent.length;
  element("reference-name").textContent = face.referenceName ?? "";
  element("no-reference").hidden = !face.referenceName;
  for (const input of element("attributes").querySelectorAll("input"))
    input.checked = +input.value === (face.attributes[input.name] ?? 0);
  for (const [k, button] of [...element("faces").children].entries()) button.ariaPressed = `${k === photo.chosen}`;
}

/** Changes that come faster than the fill are drawn together. */
function change(edit: (face: Face) => unknown): void {
  edit(photo.faces[photo.chosen]);
  showControls();
  isStale = true;
  step(async () => (isStale ? render() : undefined));
}

function faceButton({ box }: Face, index: number): HTMLElement {
  const button = make("button", { ariaLabel: `Face ${index + 1}` }, `${index + 1}`);
  button.style.left = `${(50 * (box[0] + box[2])) / photo.size[0]}%`;
  button.style.top = `max(2rem, ${(100 * box[1]) / photo.size[1]}%)`;
  button.onclick = () => {
    photo.chosen = index;
    showControls();
  };
  return button;
}

async function open(file: File): Promise<void> {
  await ready;
  say("Looking for faces…");
  const { photoSize, faces: found, preview, elapsedMs } = await call("openPhoto", file);
  const faces = found.map((face) => ({ ...face, keepMask: face.isDoubtful, attributes: {}, latent: [] }));
  const firstConfidentIndex = faces.findIndex((face) => face.isMasked && !face.isDoubtful);
  const firstDoubtfulIndex = faces.findIndex((face) => face.isDoubtful);
  photo = {
    file,
    size: photoSize,
    faces,
    strokes: [],
    chosen: firstConfidentIndex >= 0 ? firstConfidentIndex : Math.max(0, firstDoubtfulIndex),
  };
  element("name").textContent = file.name;
  const showsFaceButtons = faces.length > 1 || firstDoubtfulIndex >= 0;
  element("faces").replaceChildren(...(showsFaceButtons ? faces.map(faceButton) : []));
  element("look").checked = true;
  element("welcome").hidden = true;
  element("editor").hidden = false;
  show(preview, photoSize);
  showControls();
  await render(elapsedMs);
}

function addReference(file: File): void {
  const face = photo.faces[photo.chosen];
  step(async () => {
    await call(
      "loadReference",
      ++lastReferenceId,
      file,
      photo.faces.flatMap((other) => other.referenceId ?? []),
    );
    change(() => Object.assign(face, { referenceId: lastReferenceId, referenceName: file.name }));
  }, file);
}

async function download(): Promise<void> {
  const isJpeg = /jpeg|hei[cf]/.test(photo.file.type);
  const href = URL.createObjectURL(await call("encodePhoto", isJpeg ? "image/jpeg" : "image/png"));
  make("a", {
    href,
    download: `${photo.file.name.replace(/\.[^.]*$/, "")}-unmasked.${isJpeg ? "jpg" : "png"}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function attributeRow(name: string): HTMLElement {
  const choices = Object.entries(ANSWERS).map(([word, sign]) => {
    const onchange = () => change((face) => Object.assign(face.attributes, { [name]: sign }));
    return make("label", {}, make("input", { type: "radio", name, value: `${sign}`, onchange }), word);
  });
  const group = make("div", { className: "segments", role: "radiogroup", ariaLabel: LABELS[name] }, ...choices);
  return make("div", { className: "row" }, make("span", {}, LABELS[name]), group);
}

async function start(): Promise<void> {
  if (!isSecureContext) throw new Error("This page works only over HTTPS, or on localhost.");
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
  const { optionalInputs, attributes, latentSize, device } = await call("initialize").finally(() =>
    element("progress").remove(),
  );
  for (const part of document.querySelectorAll<HTMLElement>("[data-needs]"))
    part.hidden = !optionalInputs.includes(part.dataset.needs ?? "");
  const rows = Object.keys(LABELS)
    .filter((name) => attributes.includes(name))
    .map(attributeRow);
  element("more").append(...rows.splice(3));
  element("attributes").prepend(...rows);
  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  element("another").onclick = () =>
    change((face) => Object.assign(face, { latent: Array.from({ length: latentSize }, normal) }));
  element("device").textContent = device === "webgpu" ? "WebGPU" : "WebAssembly";
  say("Ready.");
}

const ready = start();
const undo = () => photo.strokes.length && change(() => photo.strokes.pop());
step(() => ready);
loading.addEventListener("progress", (event) => {
  element<HTMLProgressElement>("progress").value = (event as CustomEvent<number>).detail;
});
onPhoto((file) => step(() => open(file), file));
onPick("reference", addReference);
attachBrush(
  () => photo.size,
  (stroke) => change(() => photo.strokes.push(stroke)),
);
element("sample").onclick = () =>
  step(async () => open(new File([await (await fetch("sample.jpg")).blob()], "sample.jpg", { type: "image/jpeg" })));
element("no-reference").onclick = () =>
  change((face) => Object.assign(face, { referenceId: undefined, referenceName: undefined }));
element("typical").onclick = () => change((face) => face.latent.splice(0));
element("keep").onchange = () => change((face) => Object.assign(face, { keepMask: element("keep").checked }));
element("undo").onclick = undo;
element("download").onclick = () => step(download);
document.onkeydown = (event) => void ((event.ctrlKey || event.metaKey) && event.key === "z" && undo());
