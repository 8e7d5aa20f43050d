/** The service worker. It keeps the page's small files for when there is no network; download.ts keeps the large ones. */

import { loadManifest, manifest } from "./manifest";

declare const self: ServiceWorkerGlobalScope;

const NAME = `page ${self.registration.scope}`;

async function keepAll(): Promise<void> {
  await loadManifest();
  const small = Object.keys(manifest.sha256).filter((name) => !/\.(tflite|gzip)$/.test(name));
  await (await caches.open(NAME)).addAll(["./", "manifest.json", ...small]);
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(NAME);
  const kept = await cache.match(request, { ignoreSearch: true });
  const fresh = await fetch(request).catch(() => undefined);
  if (kept && fresh?.ok) await cache.put(request.url.split("?")[0], fresh.clone()).catch(() => undefined);
  return fresh ?? kept ?? Response.error();
}

self.oninstall = (event) => event.waitUntil(keepAll().then(() => self.skipWaiting()));
self.onfetch = (event) => event.respondWith(answer(event.request));
