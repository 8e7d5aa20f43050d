/** One pass of the generator over an aligned face or an extended crop. */

import { NeckCompression } from "../geometry/neck-compression";
import { manifest } from "../manifest";
import type { Network, Tensors } from "../networks";
import { FloatImage } from "../utils/float-image";
import { denormalizeImage, normalizeImage } from "../utils/image";

/** Values by attribute name: +1, -1, and 0 or absent for unspecified. */
export type Attributes = Record<string, number>;

/** Returns the attribute inputs for a face with a reference, as Python's `apply_no_smile_override` does. */
function applyNoSmileOverride(attributes: Attributes): Attributes {
  if (attributes.smiling !== -1) return attributes;
  const overridden = { ...attributes };
  for (const [name, value] of Object.entries(manifest.no_smile_override ?? {})) {
    if (name === "smiling" || !attributes[name]) overridden[name] = value;
  }
  return overridden;
}

/** Like `inpaintExtendedCrop`, for an `image` and `holeMask` of 256 rows. */
async function inpaintAlignedFace(
  generator: Network,
  image: FloatImage,
  holeMask: FloatImage,
  attributes: Attributes,
  latent: number[],
  referenceFeatures?: Tensors,
): Promise<FloatImage> {
  const attributeInputs = referenceFeatures ? applyNoSmileOverride(attributes) : attributes;
  const inputs = {
    image: normalizeImage(image).data,
    hole: holeMask.data,
    attributes: Float32Array.from(manifest.attribute_order, (name) => attributeInputs[name] ?? 0),
    variation: Float32Array.from({ length: manifest.export.variation_size }, (_, index) => latent[index] ?? 0),
    ...referenceFeatures,
  };
  const outputs = await generator.run(referenceFeatures ? "fill_guided" : "fill", inputs);
  if (outputs.filled.includes(Number.NaN)) throw new Error("The model's output is not finite.");
  return denormalizeImage(new FloatImage(image.width, image.height, 3, outputs.filled));
}

/**
 * Returns the whole generated image, with the shape of `crop`, from 0 to 255. Throws if the output has a NaN.
 *
 * @param crop Shape (256 or more, 256, 3), from 0 to 255.
 * @param holeMask Of the same height and width, 1 in the hole.
 * @param latent Standard normal. Missing values are 0.
 * @param referenceFeatures The output of the signature `encode` for a reference.
 */
export async function inpaintExtendedCrop(
  generator: Network,
  crop: FloatImage,
  holeMask: FloatImage,
  attributes: Attributes,
  latent: number[],
  referenceFeatures?: Tensors,
): Promise<FloatImage> {
  const compression = new NeckCompression(holeMask);
  const image = compression.apply(crop);
  const generated = await inpaintAlignedFace(
    generator,
    image,
    compression.holeMask,
    attributes,
    latent,
    referenceFeatures,
  );
  return compression.invert(generated, crop);
}
