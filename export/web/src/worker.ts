/** All work on pixels, off the main thread. Requests are handled in the order of their arrival. */

import { constants, initializeConstants } from "./constants";
import { detectScoredFaces, type ScoredFace } from "./detection/confidence";
import { FaceDetectionPipeline } from "./detection/detection-pipeline";
import { FaceLandmarker } from "./detection/face-landmarker";
import { requireUnmaskedSubject } from "./detection/subject-selection";
import { decode, encode } from "./files";
import type { SimilarityTransform } from "./geometry/similarity-transform";
import { loadManifest, manifest } from "./manifest";
import { loadNetworks, type Network } from "./networks";
import type { BrushStroke } from "./pipeline/brush-stroke";
import { createFaceMaskHole, type Hole } from "./pipeline/hole-mask";
import { InpaintingPipeline, type InpaintOptions } from "./pipeline/inpainting-pipeline";
import { createReference, type Reference } from "./pipeline/reference";
import { RegionPlanner } from "./pipeline/region-planner";
import { runWithArena } from "./utils/arena";
import type { Box, Size } from "./utils/float-image";
import { getRowViews, getSize } from "./utils/source-image";

/** The user's settings for one face. */
export interface FaceSettings extends Omit<InpaintOptions, "reference"> {
  keepMask: boolean;
  referenceId?: number;
}

/** What the page shows of a detected face. */
export interface FaceSummary {
  box: Box;
  isMasked: boolean;
  isDoubtful: boolean;
  score: number;
}

/** The pixels of the photo's `box`. */
interface Patch {
  box: Box;
  pixels: ImageData;
}

export interface RenderedPatch extends Patch {
  /** Black, with the hole's alpha. */
  hole: ImageData;
}

interface PhotoState {
  photo: ImageData;
  alignments: SimilarityTransform[];
  /** Null for an unmasked face. */
  faceMaskHoles: (Hole | null)[];
  /** What the last render overwrote, in that order. */
  overwrittenPatches: Patch[];
}

const MAX_PREVIEW_SIDE = 2048;

let generator: Network;
let landmarker: FaceLandmarker;
let detectionPipeline: FaceDetectionPipeline;
let photoState: PhotoState;
const references = new Map<number, Reference>();

function readPatch(photo: ImageData, box: Box): Patch {
  const [left, top, right, bottom] = box;
  const pixels = new ImageData(right - left, bottom - top);
  for (const [y, row] of getRowViews(photo, box).entries()) pixels.data.set(row, y * row.length);
  return { box, pixels };
}

function writePatch(photo: ImageData, { box, pixels }: Patch): void {
  for (const [y, row] of getRowViews(photo, box).entries())
    row.set(pixels.data.subarray(y * row.length, (y + 1) * row.length));
}

function createHoleOverlay({ alpha }: Hole): ImageData {
  const overlay = new ImageData(alpha.width, alpha.height);
  for (let index = 0; index < alpha.data.length; index++) overlay.data[4 * index + 3] = 255 * alpha.data[index];
  return overlay;
}

function createPreview(photo: ImageData): Promise<ImageBitmap> {
  const zoom = Math.min(1, MAX_PREVIEW_SIDE / Math.max(photo.width, photo.height));
  const resizeWidth = Math.ceil(photo.width * zoom);
  const resizeHeight = Math.ceil(photo.height * zoom);
  return createImageBitmap(photo, { resizeWidth, resizeHeight, resizeQuality: "high" });
}

function summarizeFace({ detection, faceMask, score }: ScoredFace, photoSize: Size): FaceSummary {
  const box = detection.alignment.computeBounds(constants.FACE_BOX, photoSize);
  const isMasked = faceMask !== null;
  return { box, isMasked, isDoubtful: isMasked && score < constants.DEFAULT_MIN_SCORE, score };
}

/** Returns the options for a face with `settings`, or the defaults for a region that is no face. */
function resolveOptions(settings?: FaceSettings): InpaintOptions {
  if (!settings) return { attributes: {}, latent: [] };
  const { attributes, latent, referenceId } = settings;
  return { attributes, latent, reference: referenceId === undefined ? undefined : references.get(referenceId) };
}

const handlers = {
  /** Loads the networks, and returns what the generator supports and where it runs. */
  async initialize() {
    await loadManifest();
    initializeConstants(manifest.export.constants);
    const networks = await loadNetworks((progress) => postMessage({ progress }));
    generator = networks.generator;
    landmarker = new FaceLandmarker(networks.landmarker);
    detectionPipeline = new FaceDetectionPipeline(networks);
    return {
      optionalInputs: manifest.uses,
      attributes: manifest.attributes,
      latentSize: manifest.export.variation_size,
      device: generator.model.options.accelerator,
    };
  },

  /** Makes `file` the current photo, and returns its size, its faces from left to right, and a preview. */
  async openPhoto(file: Blob) {
    const photo = await decode(file);
    const startTime = performance.now();
    const photoSize = getSize(photo);
    const scoredFaces = await detectScoredFaces(detectionPipeline, photo);
    const alignments = scoredFaces.map((face) => face.detection.alignment);
    const faceMaskHoles = scoredFaces.map(
      ({ detection, faceMask }) => faceMask && createFaceMaskHole(detection, faceMask, photoSize),
    );
    const faces = scoredFaces.map((face) => summarizeFace(face, photoSize));
    const elapsedMs = performance.now() - startTime;
    const preview = await createPreview(photo);
    photoState = { photo, alignments, faceMaskHoles, overwrittenPatches: [] };
    return { photoSize, faces, preview, elapsedMs };
  },

  /** Stores `file` as the reference `referenceId`, and deletes the other references that are not in `retainedIds`. */
  async loadReference(referenceId: number, file: Blob, retainedIds: number[]) {
    const photo = await decode(file);
    const detections = await detectionPipeline.detectFaces(photo);
    const subject = requireUnmaskedSubject(detections, getSize(photo));
    references.set(referenceId, await createReference(photo, subject, landmarker, generator));
    for (const id of references.keys()) if (id !== referenceId && !retainedIds.includes(id)) references.delete(id);
  },

  /** Restores the current photo, inpaints it, and returns a patch for each region. */
  async renderPhoto(faceSettings: FaceSettings[], strokes: BrushStroke[]) {
    const { photo, alignments, faceMaskHoles, overwrittenPatches } = photoState;
    const startTime = performance.now();
    for (const patch of overwrittenPatches.splice(0).reverse()) writePatch(photo, patch);
    const selectedHoles = faceMaskHoles.map((hole, faceIndex) => (faceSettings[faceIndex].keepMask ? null : hole));
    const planner = new RegionPlanner(alignments, selectedHoles, strokes, getSize(photo));
    const pipeline = new InpaintingPipeline(generator, landmarker, photo);
    const patches: RenderedPatch[] = [];
    for (const region of planner.planRegions()) {
      const { hole, faceIndex } = region;
      const options = resolveOptions(faceIndex === undefined ? undefined : faceSettings[faceIndex]);
      overwrittenPatches.push(readPatch(photo, hole.box));
      await runWithArena(() => pipeline.inpaintRegion(region, options));
      patches.push({ ...readPatch(photo, hole.box), hole: createHoleOverlay(hole) });
    }
    return { patches, elapsedMs: performance.now() - startTime };
  },

  /** Returns the current photo, with its edits, as a file of `type`. */
  encodePhoto: (type: "image/png" | "image/jpeg") => encode(photoState.photo, type),
};

export type WorkerHandlers = typeof handlers;

let queue: Promise<unknown> = Promise.resolve();
self.onmessage = ({ data: { name, inputs } }: MessageEvent<{ name: keyof WorkerHandlers; inputs: unknown[] }>) => {
  queue = queue
    .then(async () => postMessage({ result: await Reflect.apply(handlers[name], null, inputs) }))
    .catch((error) => postMessage({ error: error instanceof Error ? error.message : String(error) }));
};
