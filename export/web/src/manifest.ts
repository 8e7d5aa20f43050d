/** The export's manifest. */

import type { StoredConstants } from "./constants";

export interface Manifest {
  uses: string[];
  attributes: string[];
  attribute_order: string[];
  no_smile_override?: Record<string, number>;
  sha256: Record<string, string>;
  export: {
    constants: StoredConstants;
    bytes: Record<string, number>;
    detector_shapes: number[];
    xmp: string;
    most_pixels: number;
    variation_size: number;
  };
}

export let manifest: Manifest;

/** Fetches manifest.json into `manifest`. */
export async function loadManifest(): Promise<void> {
  const response = await fetch("manifest.json");
  if (!response.ok) throw new Error(`manifest.json could not be loaded (${response.status}).`);
  manifest = await response.json();
}
