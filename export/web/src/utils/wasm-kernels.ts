/** Calls the functions of kernels/image-kernels.ts. Their memory holds the arrays of one call. */

import wasmBinary from "../../build/kernels.wasm";

type NumericArray = Float32Array | Int32Array | Uint8ClampedArray;
type KernelName = "remap" | "averageBlocks" | "applyTaps" | "dilate";
type KernelExports = Record<KernelName, (...parameters: number[]) => void> & { memory: WebAssembly.Memory };

const PAGE_BYTES = 65536;
const VECTOR_BYTES = 16;

const kernels = new WebAssembly.Instance(new WebAssembly.Module(wasmBinary)).exports as KernelExports;

/** Returns an aligned address for each of `buffers`, followed by one vector of padding, and grows the memory to fit. */
function allocateBuffers(buffers: NumericArray[][]): number[] {
  const addresses: number[] = [];
  let endAddress = 0;
  for (const chunks of buffers) {
    addresses.push(endAddress);
    for (const chunk of chunks) endAddress += chunk.byteLength;
    endAddress = VECTOR_BYTES * Math.ceil(endAddress / VECTOR_BYTES) + VECTOR_BYTES;
  }
  const missingBytes = endAddress - kernels.memory.buffer.byteLength;
  if (missingBytes > 0) kernels.memory.grow(Math.ceil(missingBytes / PAGE_BYTES));
  return addresses;
}

/**
 * Runs the kernel `name`, and copies its result to `output`.
 *
 * The kernel receives the address of its output, the address of each of `inputs`, and then `scalars`. An input is a
 * list of chunks, which are concatenated.
 */
export function runKernel(
  name: KernelName,
  output: Float32Array,
  inputs: NumericArray[][],
  ...scalars: (number | boolean)[]
): void {
  const addresses = allocateBuffers([[output], ...inputs]);
  const bytes = new Uint8Array(kernels.memory.buffer);
  for (const [inputIndex, chunks] of inputs.entries()) {
    let address = addresses[inputIndex + 1];
    for (const chunk of chunks) {
      bytes.set(new Uint8Array(chunk.buffer, chunk.byteOffset, chunk.byteLength), address);
      address += chunk.byteLength;
    }
  }
  kernels[name](...addresses, ...scalars.map(Number));
  output.set(new Float32Array(bytes.buffer, 0, output.length));
}
