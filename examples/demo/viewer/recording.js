'use strict';
// Reads a recording, which docs/recording-format.md specifies. It has been checked already.

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const POSE_CHANNELS = ['open', 'fallen', 'eyesShut', 'arms', 'leftFoot', 'rightFoot', 'lift'];
const CHANNELS = ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw', 'aimX', 'aimY', 'aimZ', ...POSE_CHANNELS];
const SHAPES = ['walker', 'biter', 'villager', 'turret', 'door', 'aircraft', 'bird', 'missile',
                'shot', 'target', 'blocker'];
const COLOUR_NAMES = ['blue', 'orange', 'green', 'red', 'purple', 'yellow', 'white'];
const PROP_FORMS = ['box', 'rod', 'ball'];
const TIME_STEP = 1e-4, FRACTION_STEP = 1 / 500;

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

const unpackSmooth = (text) => runningSums(runningSums(unpack(text), 1), 1);

function groups(values, size) {
  return Array.from({ length: values.length / size },
                    (_, i) => values.slice(size * i, size * (i + 1)));
}

const triples = (values) => groups(values, 3);

/** The place of the last of some rising values that is at most `limit`, or -1. */
function lastUpTo(values, limit) {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function readSurface({ vertices, indices }, step) {
  const points = triples(runningSums(unpack(vertices), 3)).map((point) => times(point, step));
  return runningSums(unpack(indices), 3).map((index) => points[index]);
}

function readDrawing(numbers, { lengthStep, words }) {
  const drawing = { lines: [], labels: [] };
  let pen = [0, 0, 0];
  const moveBy = (at) => times(pen = add(pen, numbers.slice(at, at + 3)), 4 * lengthStep);
  for (let at = 0; at < numbers.length; at += 7) {
    const mark = numbers[at] >> 1;
    const from = moveBy(at + 1);
    const isLabel = numbers[at] & 1;
    if (isLabel) drawing.labels.push({ mark, position: from, text: words[numbers[at + 4]] });
    else drawing.lines.push({ mark, from, to: moveBy(at + 4) });
  }
  return drawing;
}

/** A list of numbers for each frame, from how each differs from the one before. */
function unpackChanges(packed) {
  const values = unpack(packed);
  const lists = [];
  for (let at = 0, before = []; at < values.length;) {
    const count = before.length + values[at++];
    before = values.slice(at, at += count).map((change, i) => change + (before[i] ?? 0));
    lists.push(before);
  }
  return lists;
}

/** A frame is a place in the scene's times. A sample is a place in the actor's own frames. */
class Actor {
  constructor({ role, frames, motion, drawings, timeline, trees }, scene) {
    Object.assign(this, role,
                  { shape: SHAPES[role.shape], colour: COLOUR_NAMES[role.colour], scene });
    this.frames = unpackSmooth(frames);
    this.readMotion(motion);
    this.drawings = unpackChanges(drawings);
    this.trees = unpackChanges(trees);
    this.timeline = triples(runningSums(unpack(timeline), 3)).map(([time, state, text]) =>
      ({ time: time * TIME_STEP, state: scene.words[state], text: scene.words[text] }));
    this.states = this.timeline.filter((entry) => entry.state);
  }

  readMotion(packed) {
    const values = unpackSmooth(packed);
    const count = this.frames.length;
    const { lengthStep } = this.scene;
    const steps = { x: lengthStep, y: lengthStep, z: lengthStep, lift: lengthStep / 10 };
    this.channels = Object.fromEntries(CHANNELS.map((name, i) => [name, Float32Array.from(
      values.slice(i * count, (i + 1) * count),
      (value) => value * (steps[name] ?? FRACTION_STEP))]));

    // The distance walked so far, which paces the legs.
    this.channels.walked = new Float32Array(count);
    const { x, z, walked } = this.channels;
    for (let i = 1; i < count; i++) {
      walked[i] = walked[i - 1] + Math.hypot(x[i] - x[i - 1], z[i] - z[i - 1]);
    }
  }

  positionOf(sample) {
    const { x, y, z } = this.channels;
    return [x[sample], y[sample], z[sample]];
  }

  /** The samples either side of a time, and how far it lies between them; null if off stage. */
  samplesAt(time) {
    const { times: frameTimes } = this.scene;
    const frame = Math.max(lastUpTo(frameTimes, time + TIME_STEP / 2), 0);
    const sample = lastUpTo(this.frames, frame);
    if (this.frames[sample] !== frame) return null;
    if (this.frames[sample + 1] !== frame + 1) return { sample, next: sample, share: 0, span: 1 };
    const span = frameTimes[frame + 1] - frameTimes[frame];
    return { sample, next: sample + 1, share: Math.max(time - frameTimes[frame], 0) / span, span };
  }

  /** Null while the actor is not on stage. */
  poseAt(time) {
    const around = this.samplesAt(time);
    if (!around) return null;
    const { sample, next, share, span } = around;
    const { channels } = this;
    const read = (names, at) => names.map((name) => channels[name][at]);
    const blend = (...names) => mix(read(names, sample), read(names, next), share);
    const [from, to] = [sample, next].map((at) => read(['qx', 'qy', 'qz', 'qw'], at));
    const side = from.reduce((sum, part, i) => sum + part * to[i], 0) < 0 ? -1 : 1;
    const pose = {
      position: blend('x', 'y', 'z'),
      rotation: fromQuaternion(mix(from, to.map((part) => part * side), share)),
      aim: blend('aimX', 'aimY', 'aimZ'),
      speed: (channels.walked[next] - channels.walked[sample]) / span,
    };
    for (const name of [...POSE_CHANNELS, 'walked']) [pose[name]] = blend(name);
    return pose;
  }

  /** Blends into the next frame if that has the same lines, a short way off. */
  drawingAt(time) {
    const { sample, next, share } = this.samplesAt(time);
    const [now, soon] = [sample, next].map((at) => readDrawing(this.drawings[at], this.scene));
    if (now.lines.length !== soon.lines.length) return now;
    const blend = (a, b) => magnitude(subtract(a, b)) < 4 * this.size ? mix(a, b, share) : a;
    now.lines.forEach((line, i) => {
      if (line.mark !== soon.lines[i].mark) return;
      line.from = blend(line.from, soon.lines[i].from);
      line.to = blend(line.to, soon.lines[i].to);
    });
    return now;
  }

  /** The nodes of its behaviour tree, each before its children; none if it has no tree then. */
  treeAt(time) {
    const [outline, ...numbers] = this.trees[this.samplesAt(time)?.sample] ?? [];
    const lines = this.scene.words[outline]?.split('\n', numbers.length) ?? [];
    return lines.map((line, i) => {
      const text = line.replace(/^\t+/, '');
      const score = numbers[i] > 1 ? (Math.floor(numbers[i] / 2) - 1) / 100 : null;
      return { text, depth: line.length - text.length, isRunning: numbers[i] % 2 === 1, score };
    });
  }

  stateAt(time) {
    const moment = Math.max(time, this.scene.times[0]) + 1e-3;
    return this.states.findLast((entry) => entry.time <= moment);
  }
}

function readLevel({ firstFrame, floor, solid, terrain, props, edges, markings }, scene) {
  const step = scene.lengthStep;
  return {
    time: scene.times[firstFrame],
    floor: readSurface(floor, step),
    solid: readSurface(solid, step),
    terrain: readSurface(terrain, step),
    edges: readDrawing(unpack(edges), scene).lines,
    markings: readDrawing(unpack(markings), scene),
    props: groups(unpack(props), 7).map(([form, ...rest]) =>
      ({ shape: PROP_FORMS[form], centre: times(rest, step), size: times(rest.slice(3), step) })),
  };
}

function readScene(data) {
  const { cover, start, end, lengthStep, words } = data;
  const scene = { ...cover, start, end, lengthStep, words };
  scene.times = unpackSmooth(data.times).map((time) => time * TIME_STEP);
  scene.actors = data.actors.map((actor) => new Actor(actor, scene));
  scene.levels = data.levels.map((level) => readLevel(level, scene));
  scene.bursts = groups(unpack(data.bursts), 5).map(([time, ...rest]) =>
    ({ time: time * TIME_STEP, position: times(rest, lengthStep), radius: rest[3] * lengthStep }));
  scene.findings = data.findings.map((each) => ({ ...each, actor: scene.actors[each.actor] }));
  return scene;
}
