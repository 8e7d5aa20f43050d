/** The four networks on LiteRT.js. */

import {
  type CompiledModel,
  getWebGpuDevice,
  loadAndCompile,
  loadLiteRt,
  supportsFeature,
  Tensor,
} from "@litertjs/core";
import { constants } from "./constants";
import { download } from "./download";
import { manifest } from "./manifest";

export type Tensors = Record<string, Float32Array<ArrayBuffer>>;
export type Networks = Record<"segmenter" | "landmarker" | "generator", Network> & {
  /** Returns the detector for a canvas of `width` and `height`. */
  compileDetector(width: number, height: number): Promise<Network>;
};

const FILES = ["detector.tflite", "segmenter.tflite", "face_landmark.tflite", "model.tflite"];
const MAX_THREAD_COUNT = 4;
const MIN_GPU_PSNR_DB = 35;

export class Network {
  constructor(readonly model: CompiledModel) {}

  get shape(): Int32Array {
    return this.model.getInputDetails()[0].shape;
  }

  /** Returns the flat outputs of `signature` by name. It reads only those of `inputs` that it declares. */
  async run(signature: string | null, inputs: Tensors): Promise<Tensors> {
    const runner = signature ? this.model.signatures[signature] : this.model;
    const inputTensors = runner
      .getInputDetails()
      .map(({ name, shape }) => [name, new Tensor(inputs[name], shape)] as const);
    const outputTensors = Object.entries(await runner.run(Object.fromEntries(inputTensors)));
    const outputs: Tensors = {};
    for (const [name, tensor] of outputTensors) outputs[name] = (await tensor.data()) as Tensors[string];
    for (const [, tensor] of [...inputTensors, ...outputTensors]) tensor.delete();
    return outputs;
  }

  /** Returns the flat outputs of a network with one input, by ascending length. */
  async predict(input: Tensors[string]): Promise<Tensors[string][]> {
    const outputs = await this.run(null, { [this.model.getInputDetails()[0].name]: input });
    return Object.values(outputs).sort((a, b) => a.length - b.length);
  }
}

/** Every signature on one made-up input, and how long the second run of each took. */
async function trial(network: Network): Promise<{ values: Float32Array[]; time: number }> {
  const tried = { values: [] as Float32Array[], time: 0 };
  for (const [signature, runner] of Object.entries(network.model.signatures)) {
    const inputs: Tensors = {};
    for (const { name, shape } of runner.getInputDetails())
      inputs[name] = new Float32Array(shape.reduce((a, b) => a * b)).map((_, i, all) =>
        name === "hole" ? +(i > all.length * 0.7) : 0.3 * Math.sin(i / 9000 + (i % 3)),
      );
    await network.run(signature, inputs);
    const began = performance.now();
    const { filled } = await network.run(signature, inputs);
    tried.time += performance.now() - began;
    if (filled) tried.values.push(filled);
  }
  return tried;
}

/** GPUs and their drivers vary, so the generator moves to one only if it gives WASM's answers there, and sooner. */
async function onBestDevice(content: Uint8Array, onWasm: Network): Promise<Network> {
  if (!getWebGpuDevice()) return onWasm;
  try {
    const onGpu = new Network(await loadAndCompile(content, { accelerator: "webgpu" }));
    const wasmTrial = await trial(onWasm);
    const gpuTrial = await trial(onGpu);
    const errors = wasmTrial.values.map(
      (x, k) => x.reduce((sum, y, i) => sum + (y - gpuTrial.values[k][i]) ** 2, 0) / x.length,
    );
    const isBetter =
      errors.every((error) => 10 * Math.log10(4 / error) >= MIN_GPU_PSNR_DB) && gpuTrial.time < wasmTrial.time;
    (isBetter ? onWasm : onGpu).model.delete();
    return isBetter ? onGpu : onWasm;
  } catch (error) {
    console.warn("WebGPU is not used:", error);
    return onWasm;
  }
}

/** Returns the compiled networks. `progress` receives the downloaded fraction, from 0 to 1. */
export async function loadNetworks(progress: (fraction: number) => void): Promise<Networks> {
  const relaxed = await supportsFeature("relaxedSimd");
  const build = `litert/litert_wasm_${relaxed ? (crossOriginIsolated ? "threaded_" : "") : "compat_"}internal`;
  const [packed, detector, segmenter, landmarker, generator] = await download(
    [`${build}.wasm.gzip`, ...FILES],
    progress,
  );
  const wasmBinary = await new Response(
    new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).arrayBuffer();
  Object.assign(self, { Module: { wasmBinary, mainScriptUrlOrBlob: `${build}.js` } });
  await loadLiteRt(`${build}.js`);
  const numThreads = build.includes("threaded") ? Math.min(MAX_THREAD_COUNT, navigator.hardwareConcurrency) : 1;
  const compile = async (content: Uint8Array) =>
    new Network(await loadAndCompile(content, { accelerator: "wasm", cpuOptions: { numThreads } }));
  let last: Network | undefined;
  return {
    async compileDetector(width, height) {
      if (last?.shape[1] === height && last.shape[2] === width) return last;
      const file = new DataView(detector.buffer);
      for (const [k, at] of manifest.export.detector_shapes.entries())
        for (const [axis, side] of [height, width].entries())
          file.setInt32(at + 4 + 4 * axis, side / (k ? constants.DETECTOR_STRIDE : 1), true);
      const made = await compile(detector);
      last?.model.delete();
      last = made;
      return made;
    },
    segmenter: await compile(segmenter),
    landmarker: await compile(landmarker),
    generator: await onBestDevice(generator, await compile(generator)),
  };
}
