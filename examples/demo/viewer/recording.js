'use strict';
// Reads what recording_json.cpp writes.

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const POSE_CHANNELS = ['open', 'fallen', 'eyesShut', 'arms', 'leftFoot', 'rightFoot', 'lift'];
const CHANNELS = ['visible', 'x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'aimX', 'aimY', 'aimZ',
                  ...POSE_CHANNELS];

function unpack(text) {
  const values = [];
  let at = 0;
  const readDigits = () => {
    let value = 0;
    for (let weight = 1, digit = 32; digit >= 32; weight *= 32) {
      digit = DIGITS.indexOf(text[at++]);
      value += (digit % 32) * weight;
    }
    return value;
  };
  while (at < text.length) {
    if (text[at] === '*') {
      at++;
      for (let zeros = readDigits(); zeros > 0; zeros--) values.push(0);
    } else {
      const value = readDigits();
      values.push(value % 2 ? -(value + 1) / 2 : value / 2);
    }
  }
  return values;
}

/** Undoes `differences`, in place. */
function runningSums(values, stride) {
  for (let i = stride; i < values.length; i++) values[i] += values[i - stride];
  return values;
}

function triples(values) {
  return Array.from({ length: values.length / 3 }, (_, i) => values.slice(3 * i, 3 * i + 3));
}

function readSurface({ vertices, indices }, step) {
  const points = triples(runningSums(unpack(vertices), 3)).map((point) => times(point, step));
  return runningSums(unpack(indices), 3).map((index) => points[index]);
}

function readDrawing(numbers, { drawingStep, words }) {
  const drawing = { lines: [], labels: [] };
  let pen = [0, 0, 0];
  const moveBy = (at) => times(pen = add(pen, numbers.slice(at, at + 3)), drawingStep);
  for (let at = 0; at < numbers.length; at += 7) {
    const mark = numbers[at] >> 1;
    const from = moveBy(at + 1);
    const isLabel = numbers[at] & 1;
    if (isLabel) drawing.labels.push({ mark, position: from, text: words[numbers[at + 4]] });
    else drawing.lines.push({ mark, from, to: moveBy(at + 4) });
  }
  return drawing;
}

class Actor {
  constructor(data, scene) {
    const { name, shape, size, colour, trail, firstFrame } = data;
    Object.assign(this, { name, shape, size, colour, trail, firstFrame, scene });
    this.readMotion(data.motion);
    this.readDrawings(data.drawings);
    this.timeline = triples(runningSums(unpack(data.timeline), 3)).map(([ms, state, text]) =>
      ({ time: ms / 1000, state: scene.words[state], text: scene.words[text] }));
    this.states = this.timeline.filter((entry) => entry.state);
  }

  readMotion(packed) {
    const values = runningSums(runningSums(unpack(packed), 1), 1);
    const count = values.length / CHANNELS.length;
    const { lengthStep, fractionStep } = this.scene;
    const steps =
      { visible: 1, x: lengthStep, y: lengthStep, z: lengthStep, lift: lengthStep / 10 };
    this.channels = Object.fromEntries(CHANNELS.map((name, i) => [name, Float32Array.from(
      values.slice(i * count, (i + 1) * count),
      (value) => value * (steps[name] ?? fractionStep))]));

    // The distance walked so far, which paces the legs.
    this.channels.walked = new Float32Array(count);
    const { x, z, walked } = this.channels;
    for (let i = 1; i < count; i++) {
      walked[i] = walked[i - 1] + Math.hypot(x[i] - x[i - 1], z[i] - z[i - 1]);
    }
  }

  readDrawings(packed) {
    const values = unpack(packed);
    this.drawings = [];
    for (let at = 0, before = []; at < values.length;) {
      const count = before.length + values[at++];
      before = values.slice(at, at += count).map((change, i) => change + (before[i] ?? 0));
      this.drawings.push(before);
    }
  }

  get frameCount() { return this.channels.visible.length; }

  positionIn(frame) {
    const { visible, x, y, z } = this.channels;
    return visible[frame] ? [x[frame], y[frame], z[frame]] : null;
  }

  /** The frames either side of a time, and how far it lies between them. */
  framesAt(time) {
    const { firstFrameTime, frameInterval, duration } = this.scene;
    const latest = Math.max(duration - frameInterval / 2, firstFrameTime);
    const exact = (clamp(time, firstFrameTime, latest) - firstFrameTime) / frameInterval;
    const frame = Math.floor(exact) - this.firstFrame;
    return [frame, this.channels.visible[frame + 1] ? frame + 1 : frame, exact % 1];
  }

  /** Null while the actor is not on stage. */
  poseAt(time) {
    const [frame, next, share] = this.framesAt(time);
    const { channels } = this;
    if (!channels.visible[frame]) return null;
    const read = (names, at) => names.map((name) => channels[name][at]);
    const blend = (...names) => mix(read(names, frame), read(names, next), share);
    const [from, to] = [frame, next].map((at) => read(['qx', 'qy', 'qz', 'qw'], at));
    const side = from.reduce((sum, part, i) => sum + part * to[i], 0) < 0 ? -1 : 1;
    const pose = {
      position: blend('x', 'y', 'z'),
      rotation: fromQuaternion(mix(from, to.map((part) => part * side), share)),
      aim: blend('aimX', 'aimY', 'aimZ'),
      speed: (channels.walked[next] - channels.walked[frame]) / this.scene.frameInterval,
    };
    for (const name of [...POSE_CHANNELS, 'walked']) [pose[name]] = blend(name);
    return pose;
  }

  /** Blends into the next frame if that has the same lines, a short way off. */
  drawingAt(time) {
    const [frame, next, share] = this.framesAt(time);
    const [now, soon] = [frame, next].map((at) => readDrawing(this.drawings[at] ?? [], this.scene));
    if (now.lines.length !== soon.lines.length) return now;
    const blend = (a, b) => magnitude(subtract(a, b)) < 4 * this.size ? mix(a, b, share) : a;
    now.lines.forEach((line, i) => {
      if (line.mark !== soon.lines[i].mark) return;
      line.from = blend(line.from, soon.lines[i].from);
      line.to = blend(line.to, soon.lines[i].to);
    });
    return now;
  }

  stateAt(time) {
    const moment = Math.max(time, this.scene.firstFrameTime) + 1e-3;
    return this.states.findLast((entry) => entry.time <= moment);
  }
}

function readScene(data) {
  const { floor, solid, terrain, props, edges, markings } = data.level;
  const scene = { ...data };
  scene.actors = data.actors.map((actor) => new Actor(actor, scene));
  scene.level = {
    floor: readSurface(floor, data.lengthStep),
    solid: readSurface(solid, data.lengthStep),
    terrain: readSurface(terrain, data.lengthStep),
    edges: readDrawing(unpack(edges), data).lines,
    markings: readDrawing(unpack(markings), data),
    props,
  };
  return scene;
}
