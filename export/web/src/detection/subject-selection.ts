/** Selects the one unmasked face that a reference must show. */

import { constants } from "../constants";
import type { Size } from "../utils/float-image";
import { type ScoredFace, scoreFace } from "./confidence";
import type { FaceDetection } from "./face-segmenter";

/** Returns the faces that reach `MIN_FACE_PROBABILITY` or, if none does, the most probable unmasked one. */
function selectProbableFaces(faces: ScoredFace[]): ScoredFace[] {
  const probableFaces = faces.filter((face) => face.faceProbability >= constants.MIN_FACE_PROBABILITY);
  if (probableFaces.length) return probableFaces;
  const unmaskedFaces = faces.filter((face) => !face.faceMask);
  unmaskedFaces.sort((a, b) => b.faceProbability - a.faceProbability);
  return unmaskedFaces.slice(0, 1);
}

/** Returns the one unmasked subject among `detections`, or throws. A doubtful face mask is ignored. */
export function requireUnmaskedSubject(detections: FaceDetection[], photoSize: Size): FaceDetection {
  const candidates = selectProbableFaces(detections.map((detection) => scoreFace(detection, photoSize)));
  const largestScale = Math.max(...candidates.map((face) => face.detection.alignment.scale));
  const maxBackgroundScale = constants.BACKGROUND_FACE_RATIO * largestScale;
  const subjects = candidates.filter((face) => face.detection.alignment.scale > maxBackgroundScale);
  if (!subjects.length) throw new Error("No face found. A reference must show the person's bare face.");
  if (subjects.length > 1) throw new Error("It shows several faces. Crop a reference to the one person.");
  if (subjects[0].maskProbability >= constants.DEFAULT_MIN_SCORE)
    throw new Error("Its face is masked. A reference must show the person's bare face.");
  return subjects[0].detection;
}
