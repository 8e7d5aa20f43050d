/** The large files: fetched once, checked, and kept under their checksums. */

import { manifest } from "./manifest";

async function checksum(content: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export async function download(names: string[], progress: (share: number) => void): Promise<Uint8Array<ArrayBuffer>[]> {
  const address = (name: string) => new URL(`${name}?${manifest.sha256[name]}`, location.href).href;
  const cache = await caches.open(`models ${new URL(".", location.href)}`).catch(() => undefined);
  const current = Object.keys(manifest.sha256).map(address);
  for (const request of (await cache?.keys()) ?? []) if (!current.includes(request.url)) await cache?.delete(request);
  const total = names.reduce((sum, name) => sum + manifest.export.bytes[name], 0);
  let arrived = 0;
  const counter = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, stream) {
        arrived += chunk.length;
        progress(Math.min(1, arrived / total));
        stream.enqueue(chunk);
      },
    });
  return Promise.all(
    names.map(async (name) => {
      const kept = await cache?.match(address(name));
      const response = kept ?? (await fetch(address(name)).catch(() => undefined));
      if (!response?.ok) throw new Error(`${name} could not be loaded. Check the connection, and reload the page.`);
      const content = new Uint8Array(await new Response(response.body?.pipeThrough(counter())).arrayBuffer());
      if ((await checksum(content)) !== manifest.sha256[name]) {
        await cache?.delete(address(name));
        throw new Error(`${name} arrived damaged. Reload the page.`);
      }
      if (!kept) await cache?.put(address(name), new Response(content)).catch(() => undefined); // a full disk costs only the next visit
      return content;
    }),
  );
}
