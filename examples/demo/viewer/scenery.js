'use strict';
// Turns a level into parts, once for each level.

const SKY = rgb('#1c2433');
const BANDS = 64;

/** Shots and missiles are left out: those that miss fly far beyond anything worth seeing. */
function boundsOfAction({ actors }) {
  const bounds = new Bounds();
  for (const actor of actors.filter(({ shape }) => shape !== 'shot' && shape !== 'missile')) {
    actor.frames.forEach((_, sample) => bounds.include(actor.positionOf(sample)));
  }
  if (bounds.isEmpty) bounds.include([0, 0, 0]);
  return bounds;
}

function boundsOfAll(level, action) {
  const bounds = new Bounds();
  for (const point of [...action.corners, ...level.floor]) bounds.include(point);
  for (const { from } of level.markings.lines) bounds.include(from);
  for (const { centre, size } of level.props) {
    for (const side of [-0.5, 0.5]) bounds.include(add(centre, times(size, side)));
  }
  return bounds;
}

/** Sorts the triangles into bands of height, which shows storeys and hills. */
function bandedParts(mesh, lowColour, highColour, grid) {
  const bands = Array.from({ length: BANDS }, () => []);
  const bounds = new Bounds();
  for (const point of mesh) bounds.include(point);
  const span = Math.max(bounds.highest[1] - bounds.lowest[1], bounds.radius / 10);
  for (const triangle of triples(mesh)) {
    const height = (triangle[0][1] + triangle[1][1] + triangle[2][1]) / 3;
    const band = Math.floor(BANDS * (height - bounds.lowest[1]) / span);
    bands[clamp(band, 0, BANDS - 1)].push(...triangle);
  }
  const colourOf = (band) => mix(rgb(lowColour), rgb(highColour), band / BANDS);
  return bands.map((band, i) => ({ mesh: band, matrix: IDENTITY, colour: colourOf(i), grid }));
}

/** A low ridge along each edge of the floor, which can be seen from above and from the side. */
function kerbPart(edges, width) {
  const mesh = edges.flatMap(({ from, to }) => {
    const side = times(unit(cross(subtract(to, from), [0, 1, 0])), width / 2);
    const [start, end] = [from, to].map((point) => add(point, [0, width, 0]));
    return [side, times(side, -1)].flatMap((foot) =>
      [start, end, add(to, foot), start, add(to, foot), add(from, foot)]);
  });
  return { mesh, matrix: IDENTITY, colour: rgb('#b5cdea') };
}

class Scenery {
  constructor(scene, level) {
    const { floor, solid, terrain, edges, props } = level;
    const action = boundsOfAction(scene);
    this.bounds = boundsOfAll(level, action);
    // On a large level, the camera starts on the part where something happens.
    const isLocal = action.radius > 3 && action.radius < 0.6 * this.bounds.radius;
    this.firstView = isLocal ? action : this.bounds;
    const { centre, radius, lowest } = this.bounds;
    const grid = 10 ** Math.round(Math.log10(this.firstView.radius / 8));

    // Each layer is drawn a little behind the next, so that coplanar ones do not flicker.
    const layer = (depth, parts) => parts.map((each) => ({ ...each, depth }));
    this.groundHeight = terrain.length ? null : floor.length ? lowest[1] : Math.min(lowest[1], 0);
    const ground = part('disc', rgb('#2f3b4f'), [centre[0], this.groundHeight, centre[2]],
                        [16 * radius, 1, 16 * radius]);
    this.parts = [
      ...layer(3, terrain.length || solid.length ? [] : [{ ...ground, grid }]),
      ...layer(2, bandedParts(terrain, '#33584a', '#b5b79c', 0)),
      ...layer(2, bandedParts(solid, '#4b566b', '#8793a8', 0)),
      ...layer(1, bandedParts(floor, '#456080', '#7fb8a4', grid)),
      kerbPart(edges, Math.min(this.firstView.radius / 300, 0.1)),
      ...layer(1, props.map((prop) => part(prop.shape, rgb('#8d9ab1'), prop.centre, prop.size))),
    ].filter(({ mesh }) => mesh.length);
  }
}
