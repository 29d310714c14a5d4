'use strict';
// Lines and text, drawn over the solids so that no wall hides them.

/** In the order of wits::Mark. */
const MARKS = [
  ['path', '#6fdc8c'], ['sight', '#ffe066'], ['blocked', '#ff6b6b'], ['target', '#ff9f45'],
  ['aim', '#ff7ad9'], ['boundary', '#9db4d6'], ['steering', '#5ce1e6'], ['attack', '#ff4d4d'],
].map(([name, colour]) => ({ name, colour }));

const BURST_SECONDS = 0.6;

/** The middle of an actor's model. */
const middleOf = ({ actor, pose }) =>
  add(pose.position, [0, STANDING.has(actor.shape) ? actor.size / 2 : 0, 0]);

class Overlay {
  constructor(canvas, camera) {
    this.context = canvas.getContext('2d');
    this.camera = camera;
  }

  clear() {
    const { context } = this;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(context,
      { font: '12px system-ui, sans-serif', textAlign: 'center', lineJoin: 'round' });
    this.taken = [];
  }

  stroke(lines, colour, width, alpha) {
    const { context } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
    context.beginPath();
    for (const { from, to } of lines) {
      const [start, ...rest] = this.camera.projectOutline([from, to]);
      if (start) context.moveTo(...start);
      for (const point of rest) context.lineTo(...point);
    }
    context.stroke();
  }

  /** Text that would cover earlier text is left out. */
  text(text, position, rise, colour, alpha = 1) {
    const { context, camera } = this;
    if (!camera.sees(position)) return;
    const [x, level] = camera.project(position);
    const y = level - rise, half = context.measureText(text).width / 2 + 4;
    const covers = (other) =>
      Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 17;
    if (this.taken.some(covers)) return;
    this.taken.push({ x, y, half });
    Object.assign(context, { fillStyle: '#10151ecc', globalAlpha: alpha });
    context.beginPath();
    context.roundRect(x - half, y - 12.5, 2 * half, 17, 4);
    context.fill();
    context.fillStyle = colour;
    context.fillText(text, x, y);
  }

  ring(position, radius, colour, alpha, isFilled) {
    const { context, camera } = this;
    if (!camera.sees(position)) return;
    Object.assign(context,
      { strokeStyle: colour, fillStyle: colour, lineWidth: 1.5, globalAlpha: alpha });
    context.beginPath();
    context.arc(...camera.project(position), radius, 0, 2 * Math.PI);
    context.stroke();
    context.globalAlpha = alpha / 2;
    if (isFilled) context.fill();
  }

  lines({ lines }, width, alpha) {
    MARKS.forEach(({ colour }, mark) =>
      this.stroke(lines.filter((line) => line.mark === mark), colour, width, alpha));
  }

  labels({ labels }, alpha) {
    for (const { text, position, mark } of labels) {
      this.text(text, position, 8, MARKS[mark].colour, alpha);
    }
  }

  /** Fades in `pieces` steps, each a single stroke. */
  trail({ actor, pose }, time, width, pieces) {
    const { frames, scene } = actor;
    const { sample } = actor.samplesAt(time);
    const length = Math.round(actor.trail * scene.times.length / (scene.end - scene.start));
    const skip = Math.ceil(length / (12 * pieces));
    const lines = Array.from({ length: pieces }, () => []);
    for (let age = sample % skip, to = pose.position; age < length; age += skip) {
      if (frames[sample - age] !== frames[sample] - age) break;
      const from = actor.positionOf(sample - age);
      lines[Math.floor(pieces * age / length)].push({ from, to });
      to = from;
    }
    lines.forEach((piece, i) =>
      this.stroke(piece, COLOURS[actor.colour], width, 0.7 * (1 - i / pieces)));
  }

  burst({ position, radius, time: start }, time) {
    const age = (time - start) / BURST_SECONDS;
    if (age < 0 || age > 1) return;
    const pixels = Math.max(radius * this.camera.scaleAt(position), 10);
    this.ring(position, pixels * Math.sqrt(0.1 + 0.9 * age), '#ffc46b', 1 - age, true);
  }

  nameTag(shown, time, isSelected) {
    const { actor } = shown;
    const middle = middleOf(shown);
    const radius = Math.max(0.6 * actor.size * this.camera.scaleAt(middle), 15);
    const text = [actor.name, actor.stateAt(time)?.state].filter(Boolean).join(' · ');
    if (isSelected && radius < 40) this.ring(middle, radius + 3, '#fff', 0.6, false);
    this.text(text, middle, radius + 10, isSelected ? '#fff' : COLOURS[actor.colour]);
  }
}
