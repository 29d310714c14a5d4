'use strict';
// Both renderers draw the level's parts below a ceiling, then the actors' parts.

const SUN = unit([0.45, 0.85, 0.3]);
const NO_CEILING = 1e30;

const VERTEX_SHADER = `#version 300 es
uniform mat4 camera, model;
uniform vec3 eye;
in vec3 position;
out vec3 fromEye;
void main() {
  fromEye = mat3(model) * position + (model[3].xyz - eye);
  gl_Position = camera * vec4(fromEye, 1);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform vec3 eye;
uniform vec4 colour;
uniform vec2 fog;
uniform float grid, ceiling;
in vec3 fromEye;
out vec4 pixel;
void main() {
  vec3 world = fromEye + eye;
  vec3 normal = normalize(cross(dFdx(fromEye), dFdy(fromEye)));
  vec3 lit = colour.rgb * (0.68 + 0.38 * dot(normal, vec3(${SUN})));
  if (grid > 0.0) {
    vec2 cell = world.xz / grid, width = fwidth(cell) + 1e-6;
    vec2 line = max(1.0 - abs(fract(cell + 0.5) - 0.5) / width, 0.0) * max(1.0 - 4.0 * width, 0.0);
    lit *= 1.0 + 0.2 * max(line.x, line.y);
  }
  if (world.y > ceiling) discard;
  pixel = vec4(mix(lit, vec3(${SKY}), smoothstep(fog.x, fog.y, length(fromEye))), colour.a);
}`;

class WebGlRenderer {
  constructor(gl) {
    this.gl = gl;
    this.buffers = new WeakMap();
    const program = gl.createProgram();
    for (const [type, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER],
                                  [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    const names = ['camera', 'model', 'eye', 'colour', 'fog', 'grid', 'ceiling'];
    this.uniforms = Object.fromEntries(
      names.map((name) => [name, gl.getUniformLocation(program, name)]));
    gl.enableVertexAttribArray(0);
    for (const feature of [gl.DEPTH_TEST, gl.BLEND, gl.POLYGON_OFFSET_FILL]) gl.enable(feature);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.clearColor(...SKY, 1);
  }

  draw(camera, levelParts, ceiling, movingParts) {
    const { gl, uniforms } = this;
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(uniforms.camera, false, camera.matrix);
    gl.uniform3fv(uniforms.eye, camera.eye);
    gl.uniform2f(uniforms.fog, camera.distance, camera.distance + 4 * camera.sceneRadius);
    gl.uniform1f(uniforms.ceiling, ceiling);
    for (const each of levelParts) this.drawPart(each);
    gl.uniform1f(uniforms.ceiling, NO_CEILING);
    for (const each of movingParts) this.drawPart(each);
  }

  drawPart({ mesh, matrix, colour: [red, green, blue, alpha = 1], grid = 0, depth = 0 }) {
    const { gl, uniforms } = this;
    const isNew = !this.buffers.has(mesh);
    if (isNew) this.buffers.set(mesh, gl.createBuffer());
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffers.get(mesh));
    if (isNew) gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(mesh.flat()), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    gl.uniformMatrix4fv(uniforms.model, false, matrix);
    gl.uniform4f(uniforms.colour, red, green, blue, alpha);
    gl.uniform1f(uniforms.grid, grid);
    gl.polygonOffset(depth / 2, 4 * depth);
    gl.drawArrays(gl.TRIANGLES, 0, mesh.length);
  }
}

/** For browsers without WebGL: paints triangles from back to front, so walls hide no actor. */
class CanvasRenderer {
  constructor(context) { this.context = context; }

  draw(camera, levelParts, ceiling, movingParts) {
    const { context } = this;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    const isProp = ({ mesh }) => [MESHES.box, MESHES.rod, MESHES.ball].includes(mesh);
    const isGround = ({ mesh }) => mesh === MESHES.disc;
    this.paint(camera, levelParts.filter(isGround), ceiling);
    this.paint(camera, levelParts.filter((each) => !isProp(each) && !isGround(each)), ceiling);
    this.paint(camera, levelParts.filter(isProp), ceiling);
    this.paint(camera, movingParts, NO_CEILING);
  }

  paint(camera, parts, ceiling) {
    const { context } = this;
    const faces = parts.flatMap(({ mesh, matrix, colour }) =>
      triples(mesh.map((point) => transformed(matrix, point)))
        .filter((corners) => corners.some(([, y]) => y < ceiling))
        .map((corners) => ({ corners, colour, depth: camera.depthOf(corners.reduce(add)) })));
    for (const { corners, colour } of faces.sort((a, b) => b.depth - a.depth)) {
      const [a, b, c] = corners;
      const normal = unit(cross(subtract(b, a), subtract(c, a)));
      const side = Math.sign(dot(normal, subtract(camera.eye, a)));
      const light = 0.68 + 0.38 * side * dot(normal, SUN);
      context.fillStyle = context.strokeStyle =
        `rgba(${times(colour, 255 * light)},${colour[3] ?? 1})`;
      context.beginPath();
      for (const point of camera.projectOutline(corners)) context.lineTo(...point);
      context.closePath();
      context.fill();
      if (colour.length === 3) context.stroke(); // closes the seams between triangles
    }
  }
}

function createRenderer(canvas) {
  const gl = canvas.getContext('webgl2', { alpha: false });
  return gl ? new WebGlRenderer(gl) : new CanvasRenderer(canvas.getContext('2d'));
}
