/** Files to upright pixels, and pixels to a file that is marked as generated. */

import { manifest } from "./manifest";

function surface(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error(`This browser cannot hold a photo of ${width} x ${height} pixels.`);
  return context;
}

export async function decode(file: Blob): Promise<ImageData> {
  const bitmap = await createImageBitmap(file).catch(() => {
    const isHeic = /hei[cf]/.test(file.type) || /\.hei[cf]$/i.test((file as File).name);
    throw new Error(
      isHeic
        ? "This browser cannot read HEIC. Save the photo as JPEG."
        : "This is not a photo that the browser can read.",
    );
  });
  const { width, height } = bitmap;
  const maxPixelCount = manifest.export.most_pixels;
  try {
    if (width * height > maxPixelCount) throw new Error(`It is over the limit of ${maxPixelCount / 1e6} megapixels.`);
    const context = surface(width, height);
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, width, height);
  } finally {
    bitmap.close();
  }
}

const bigEndian = (value: number) => Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);

function crc32(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}

/** The XMP goes after a PNG's header chunk, or after a JPEG's first segment. */
export async function encode(photo: ImageData, type: "image/png" | "image/jpeg"): Promise<Blob> {
  const context = surface(photo.width, photo.height);
  context.putImageData(photo, 0, 0);
  const plain = await context.canvas.convertToBlob({ type, quality: 0.95 });
  const label = type === "image/png" ? "iTXtXML:com.adobe.xmp\0\0\0\0\0" : "http://ns.adobe.com/xap/1.0/\0";
  const body = new TextEncoder().encode(label + manifest.export.xmp);
  const [at, ...mark] =
    type === "image/png"
      ? ([33, bigEndian(body.length - 4), body, bigEndian(crc32(body))] as const)
      : ([
          4 + new DataView(await plain.slice(4, 6).arrayBuffer()).getUint16(0),
          bigEndian(0xffe10000 + body.length + 2),
          body,
        ] as const);
  return new Blob([plain.slice(0, at), ...mark, plain.slice(at)], { type });
}
