'use strict';
// Vectors are [x, y, z], with +Y up. Matrices are 16 numbers, column after column.

const add = (a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const subtract = (a, b) => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
const times = (v, factor) => [v[0] * factor, v[1] * factor, v[2] * factor];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) =>
  [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const magnitude = (v) => Math.sqrt(dot(v, v));
const unit = (v) => times(v, 1 / (magnitude(v) || 1));
const mix = (a, b, share) => a.map((part, i) => part + (b[i] - part) * share);
const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);

const fromColumns = (x, y, z, origin = [0, 0, 0]) =>
  [x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, ...origin, 1];
const placed = (origin, [x, y, z] = [1, 1, 1]) =>
  fromColumns([x, 0, 0], [0, y, 0], [0, 0, z], origin);
const IDENTITY = placed([0, 0, 0]);

function fromQuaternion(q) {
  const size = Math.hypot(...q) || 1;
  const [x, y, z, w] = q.map((part) => part / size);
  return fromColumns(
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)]);
}

const turnX = (angle) => fromQuaternion([Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)]);
const turnY = (angle) => fromQuaternion([0, Math.sin(angle / 2), 0, Math.cos(angle / 2)]);
const turnZ = (angle) => fromQuaternion([0, 0, Math.sin(angle / 2), Math.cos(angle / 2)]);

/** The rotation that points +Z along a direction. */
const facing = ([x, y, z]) =>
  product(turnY(Math.atan2(x, z)), turnX(-Math.atan2(y, Math.hypot(x, z))));

function product(...matrices) {
  return matrices.reduce((a, b) => {
    const out = new Array(16);
    for (let i = 0; i < 16; i++) {
      const row = i & 3, column = i - row;
      out[i] = a[row] * b[column] + a[row + 4] * b[column + 1] +
               a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
    }
    return out;
  });
}

const transformed = (m, [x, y, z]) => [
  m[0] * x + m[4] * y + m[8] * z + m[12],
  m[1] * x + m[5] * y + m[9] * z + m[13],
  m[2] * x + m[6] * y + m[10] * z + m[14]];

/** The box round some points. */
class Bounds {
  lowest = [Infinity, Infinity, Infinity];
  highest = [-Infinity, -Infinity, -Infinity];

  include(point) {
    for (let i = 0; i < 3; i++) {
      this.lowest[i] = Math.min(this.lowest[i], point[i]);
      this.highest[i] = Math.max(this.highest[i], point[i]);
    }
  }

  get isEmpty() { return this.lowest[0] === Infinity; }
  get centre() { return mix(this.lowest, this.highest, 0.5); }
  get corners() {
    return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
      [0, 1, 2].map((axis) => (bits >> axis & 1 ? this.highest : this.lowest)[axis]));
  }
  get radius() { return Math.max(magnitude(subtract(this.highest, this.lowest)) / 2, 0.5); }
}
