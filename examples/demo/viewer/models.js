'use strict';
// A mesh is a list of points, three to a triangle. A part is a mesh with a matrix and a colour.
// Models face +Z and are one unit tall or long.

const rgb = (hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16) / 255);
const COLOURS = {
  blue: '#5cb3ff', orange: '#ff9f45', green: '#6fdc8c', red: '#ff6b6b',
  purple: '#b994ff', yellow: '#ffe066', white: '#f1f3f7',
};
const DARK = rgb('#232a36'), STEEL = rgb('#9aa6b8'), SKIN = rgb('#ffd9b8'), WHITE = [1, 1, 1];

/** Spins an outline of [radius, height] pairs about +Y. */
function lathe(outline, sides) {
  const point = ([radius, height], side) => {
    const angle = 2 * Math.PI * (side + 0.5) / sides;
    return [radius * Math.sin(angle), height, radius * Math.cos(angle)];
  };
  return outline.slice(1).flatMap((upper, ring) => Array.from({ length: sides }, (_, side) => {
    const lower = outline[ring];
    return [point(lower, side), point(lower, side + 1), point(upper, side + 1),
            point(lower, side), point(upper, side + 1), point(upper, side)];
  }).flat());
}

const prism = (radius, sides) => lathe([[0, -0.5], [radius, -0.5], [radius, 0.5], [0, 0.5]], sides);
const alongZ = (mesh) => mesh.map(([x, y, z]) => [x, -z, y]);
const mirrored = (mesh) => [...mesh, ...mesh.map(([x, y, z]) => [-x, y, z])];

const MESHES = {
  box: prism(Math.SQRT1_2, 4),
  rod: prism(0.5, 14),
  disc: lathe([[0, 0], [0.5, 0]], 14),
  ball: lathe([0, 1, 2, 3, 4, 5, 6].map((ring) =>
    [Math.sin(ring * Math.PI / 6) / 2, -Math.cos(ring * Math.PI / 6) / 2]), 10),
  trunk: lathe([[0, -0.5], [0.38, -0.5], [0.5, 0.3], [0.3, 0.5], [0, 0.5]], 8),
  cone: lathe([[0, -0.5], [0.5, -0.5], [0, 0.5]], 10),
  tube: alongZ(prism(0.5, 8)),
  fuselage: alongZ(lathe([[0, -0.5], [0.35, -0.5], [0.5, -0.1], [0.42, 0.25], [0, 0.5]], 8)),
  wings: mirrored([[0, 0, 0.5], [0.5, 0, -0.3], [0, 0, -0.4],
                   [0.5, 0, -0.3], [0.5, 0, -0.5], [0, 0, -0.4]]),
  fin: [[0, 0, 0.5], [0, 1, -0.5], [0, 0, -0.4]],
};

const part = (mesh, colour, centre, size, joint) => {
  const matrix = placed(centre, size);
  return { mesh: MESHES[mesh], colour, matrix: joint ? product(joint, matrix) : matrix };
};
const hinge = (position, turn) => product(placed(position), turn);
const bothSides = (make) => [make(1), make(-1)];
const stride = (pose, size, length) =>
  Math.sin(2 * Math.PI * pose.walked / (size * length)) * clamp(pose.speed / size, 0, 0.7);

/** The pose's aim as a rotation within the model. */
function aimWithin({ aim, rotation }) {
  return facing([0, 4, 8].map((column) => dot(aim, rotation.slice(column, column + 3))));
}

const MODELS = {
  walker(colour, pose, size) {
    const swing = stride(pose, size, 1);
    const parts = [
      part('trunk', colour, [0, 0.59, 0], [0.31, 0.4, 0.22]),
      part('ball', SKIN, [0, 0.89, 0], [0.2, 0.22, 0.2]),
      part('box', DARK, [0, 0.9, 0.075], [0.15, 0.045, 0.07]),
      ...bothSides((side) => part('box', times(colour, 0.55), [0, -0.21, 0], [0.09, 0.42, 0.1],
                                  hinge([side * 0.06, 0.42, 0], turnX(side * swing)))),
      ...bothSides((side) => part('box', colour, [0, -0.15, 0], [0.06, 0.32, 0.07],
                                  hinge([side * 0.18, 0.74, 0], turnX(-side * swing)))),
    ];
    if (magnitude(pose.aim) === 0) return parts;
    const shoulder = hinge([-0.12, 0.7, 0], aimWithin(pose));
    return [...parts, part('tube', STEEL, [0, 0, 0.22], [0.05, 0.05, 0.45], shoulder)];
  },

  biter(colour, pose, size) {
    const swing = stride(pose, size, 1.4);
    const jaw = (side) => hinge([0, 0.55, 0.1], turnX(-side * (0.06 + 0.55 * pose.open)));
    const legs = (z) => bothSides((side) => part('box', times(colour, 0.55), [0, -0.17, 0],
      [0.13, 0.36, 0.14], hinge([side * 0.22, 0.35, z], turnX(Math.sign(z) * side * swing))));
    return [
      part('ball', colour, [0, 0.55, -0.1], [0.75, 0.7, 0.85]),
      ...bothSides((side) =>
        part('ball', colour, [0, side * 0.1, 0.2], [0.6, 0.26, 0.7], jaw(side))),
      ...bothSides((side) =>
        part('ball', WHITE, [0, side * 0.03, 0.23], [0.5, 0.1, 0.6], jaw(side))),
      ...bothSides((side) =>
        part('ball', WHITE, [side * 0.15, 0.24, 0.25], [0.15, 0.15, 0.15], jaw(1))),
      ...bothSides((side) =>
        part('ball', DARK, [side * 0.15, 0.25, 0.31], [0.07, 0.07, 0.07], jaw(1))),
      part('fin', times(colour, 0.7), [0, 0.8, -0.2], [1, 0.25, 0.55]),
      ...legs(0.1), ...legs(-0.3),
    ];
  },

  villager(colour, pose, size) {
    const trunk = placed([0, pose.lift / size, 0]);
    const eye = [0.05, 0.075 * (1 - 0.85 * pose.eyesShut), 0.03];
    return [
      part('ball', colour, [0, 0.36, 0], [0.44, 0.5, 0.38], trunk),
      part('ball', SKIN, [0, 0.73, 0], [0.4, 0.37, 0.38], trunk),
      part('cone', times(colour, 0.7), [0, 0.94, 0], [0.5, 0.2, 0.5], trunk),
      ...bothSides((side) => part('ball', DARK, [side * 0.075, 0.74, 0.168], eye, trunk)),
      ...bothSides((side) => part('ball', SKIN, [0, -0.14, 0], [0.09, 0.3, 0.09],
        product(trunk, hinge([side * 0.16, 0.52, 0], turnZ(side * pose.arms))))),
      ...bothSides((side) => part('ball', DARK, [0, -0.16, 0.03], [0.13, 0.13, 0.2],
        hinge([side * 0.09, 0.22, 0], turnX(-(side > 0 ? pose.leftFoot : pose.rightFoot))))),
    ];
  },

  turret(colour, pose) {
    const head = aimWithin(pose);
    return [
      part('cone', times(STEEL, 0.7), [0, -0.2, 0], [0.9, 0.6, 0.9]),
      part('ball', colour, [0, 0, 0], [0.55, 0.48, 0.6], head),
      part('tube', STEEL, [0, 0, 0.5], [0.11, 0.11, 0.75], head),
      part('tube', DARK, [0, 0, 0.85], [0.15, 0.15, 0.12], head),
    ];
  },

  door(colour, pose, size) {
    const width = magnitude(pose.aim) / size;
    const frame = facing(pose.aim);
    return [
      part('box', colour, [0, 0.48, width / 2], [0.05, 0.96, width],
           product(frame, turnY(1.6 * pose.open))),
      ...[0, width].map((z) => part('box', STEEL, [0, 0.5, z], [0.08, 1, 0.06], frame)),
    ];
  },

  aircraft: (colour) => [
    part('fuselage', WHITE, [0, 0, 0], [0.13, 0.12, 1]),
    part('ball', DARK, [0, 0.045, 0.18], [0.07, 0.08, 0.22]),
    part('wings', colour, [0, 0, -0.04], [0.82, 1, 0.52]),
    part('wings', colour, [0, 0.01, -0.41], [0.36, 1, 0.2]),
    part('fin', colour, [0, 0.03, -0.38], [1, 0.22, 0.28]),
  ],

  bird: (colour) => [
    part('fuselage', WHITE, [0, 0, 0], [0.2, 0.2, 0.9]),
    part('wings', colour, [0, 0, 0], [1.3, 1, 0.6]),
  ],

  missile: (colour) => [
    part('fuselage', WHITE, [0, 0, 0], [0.15, 0.15, 1]),
    part('wings', colour, [0, 0, -0.36], [0.45, 1, 0.3]),
    part('wings', colour, [0, 0, -0.36], [0.45, 1, 0.3], turnZ(Math.PI / 2)),
  ],

  shot: (colour) => [part('ball', times(colour, 1.5), [0, 0, 0], [1, 1, 1])],

  target: (colour) => [
    part('ball', colour, [0, 0, 0], [1, 1, 1]),
    part('rod', WHITE, [0, 0, 0], [1.06, 0.16, 1.06]),
  ],
};

const STANDING = new Set(['walker', 'biter', 'villager', 'door']);
const SHADOWLESS = new Set(['door', 'shot', 'blocker']);

/** However far away, a model is drawn at least this many pixels across. */
const LEAST_PIXELS =
  { walker: 16, aircraft: 44, turret: 26, missile: 14, shot: 3, bird: 11, door: 0 };

/** Its mesh is made anew only when it has moved, since each mesh is sent to the graphics card. */
function blockerPart(actor, { lines }, height) {
  const form = JSON.stringify([lines, height]);
  if (actor.form !== form) {
    const raised = (point) => add(point, [0, height, 0]);
    const mesh = lines.flatMap(({ from, to }) => [from, to, raised(to), from, raised(to),
      raised(from), raised(lines[0].from), raised(from), raised(to)]);
    Object.assign(actor, { form, mesh });
  }
  return { mesh: actor.mesh, matrix: IDENTITY, colour: times(rgb(COLOURS[actor.colour]), 0.8) };
}

function actorParts({ actor, pose }, camera, time) {
  const { shape } = actor;
  if (shape === 'blocker') return [blockerPart(actor, actor.drawingAt(time), pose.lift)];
  const size = Math.max(actor.size, (LEAST_PIXELS[shape] ?? 10) / camera.scaleAt(pose.position));
  const root = product(
    placed(add(pose.position, [0, 0.25 * size * pose.fallen, 0]), [size, size, size]),
    pose.rotation, turnZ(pose.fallen * Math.PI / 2));
  const colour = times(rgb(COLOURS[actor.colour]), 1 - 0.4 * pose.fallen);
  const parts = MODELS[shape](colour, pose, actor.size);
  for (const each of parts) each.matrix = product(root, each.matrix);
  return parts;
}

/** A dark patch under a walker's feet, or on level ground under a flyer. */
function shadowParts({ actor, pose }, groundHeight) {
  const [x, y, z] = pose.position;
  const height = STANDING.has(actor.shape) ? y : groundHeight;
  if (height === null || SHADOWLESS.has(actor.shape)) return [];
  const width = actor.size * (actor.shape === 'walker' ? 0.45 : 0.75);
  return [part('disc', [0, 0, 0, 0.3], [x, height + 0.02 * actor.size, z], [width, 1, width])];
}
