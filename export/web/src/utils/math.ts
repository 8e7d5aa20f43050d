/** Arithmetic on numbers and short vectors. */

export type Vector = readonly number[];

/** Returns `value`, limited to the range from `minimum` to `maximum`. */
export function clamp(value: number, minimum: number, maximum: number): number {
  return Math.max(minimum, Math.min(value, maximum));
}

/** Returns the logistic function of `logit`, in [0, 1]. */
export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** Returns `count` consecutive integers, from `start` on. */
export function createRange(count: number, start = 0): number[] {
  const zeros = Array<number>(count).fill(0);
  return zeros.map((_, index) => start + index);
}

/** Returns the sum of `values`; 0 if there are none. */
export function sumValues(values: Vector): number {
  return values.reduce((sum, value) => sum + value, 0);
}

/** Returns `a + factor * b`, with the length of `a`. */
export function addVectors(a: Vector, b: Vector, factor = 1): number[] {
  return a.map((value, axis) => value + factor * b[axis]);
}

/** Returns `a - b`, with the length of `a`. */
export function subtractVectors(a: Vector, b: Vector): number[] {
  return addVectors(a, b, -1);
}

/** Returns `factor * vector`. */
export function scaleVector(vector: Vector, factor: number): number[] {
  return vector.map((value) => value * factor);
}

/** Returns the dot product of two vectors of the same length. */
export function computeDotProduct(a: Vector, b: Vector): number {
  return a.reduce((sum, value, axis) => sum + value * b[axis], 0);
}

/** Returns the cross product of two vectors of length 3. */
export function computeCrossProduct([ax, ay, az]: Vector, [bx, by, bz]: Vector): number[] {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}
