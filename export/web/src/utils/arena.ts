/** An arena allocator for temporary images. Allocating new memory costs more than most pixel loops do. */

const arena = new Float32Array(8 << 20);
/** Outside `runWithArena`, the arena counts as full. */
let usedLength = arena.length;

/** Returns the result of `task`, whose images are allocated in the arena. None of them may outlive `task`. */
export function runWithArena<Result>(task: () => Promise<Result>): Promise<Result> {
  usedLength = 0;
  return task().finally(() => {
    usedLength = arena.length;
  });
}

/** Returns `length` zeros: in the arena if they fit, and otherwise in new memory. */
export function allocateZeros(length: number): Float32Array<ArrayBuffer> {
  if (usedLength + length > arena.length) return new Float32Array(length);
  usedLength += length;
  return arena.subarray(usedLength - length, usedLength).fill(0);
}
