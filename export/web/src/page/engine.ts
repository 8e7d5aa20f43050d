/** The worker's calls, as promises. */

import type { WorkerHandlers } from "../worker";

const worker = new Worker("worker.js");
const waiting: { resolve(result: never): void; reject(error: Error): void }[] = [];

export const loading = new EventTarget();

worker.onmessage = ({ data }) => {
  if ("progress" in data) loading.dispatchEvent(new CustomEvent("progress", { detail: data.progress }));
  else if ("error" in data) waiting.shift()?.reject(new Error(data.error));
  else waiting.shift()?.resolve(data.result as never);
};
worker.onerror = () => {
  for (const call of waiting.splice(0)) call.reject(new Error("The page's engine stopped. Reload the page."));
};

/** Returns the result of the worker's handler `name` for `inputs`. */
export function call<Name extends keyof WorkerHandlers>(
  name: Name,
  ...inputs: Parameters<WorkerHandlers[Name]>
): Promise<Awaited<ReturnType<WorkerHandlers[Name]>>> {
  worker.postMessage({ name, inputs });
  return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
}
