'use strict';

/** Orbits a point. Screen positions are in CSS pixels. */
class Camera {
  static FOCAL_LENGTH = 1.35; // in heights of the view

  reset({ yaw, pitch, distance }, { bounds, firstView }, { clientWidth, clientHeight }) {
    this.yaw = yaw * Math.PI / 180;
    this.pitch = pitch * Math.PI / 180;
    this.distance = distance;
    this.centre = firstView.centre;
    this.sceneRadius = bounds.radius;
    this.update(clientWidth || 1, clientHeight || 1);
    this.distance ||= Math.max(3, ...firstView.corners.map((point) => this.distanceToShow(point)));
  }

  distanceToShow(point) {
    const offset = subtract(point, this.centre);
    const across = Math.abs(dot(offset, this.right)) / this.width;
    const down = Math.abs(dot(offset, this.up)) / this.height;
    return dot(offset, this.back) + 2.05 * this.focus * Math.max(across, down);
  }

  orbit(dx, dy) {
    this.yaw -= dx * 0.006;
    this.pitch = clamp(this.pitch + dy * 0.006, -0.6, 1.57);
  }

  pan(dx, dy) {
    const shift = add(times(this.right, -dx), times(this.up, dy));
    this.centre = add(this.centre, times(shift, this.distance / this.focus));
  }

  zoom(factor) {
    this.distance = clamp(this.distance * factor, 0.5, 12 * this.sceneRadius);
  }

  /** Call once a frame, before anything is projected. */
  update(width, height) {
    const { yaw, pitch, distance } = this;
    Object.assign(this, { width, height, focus: Camera.FOCAL_LENGTH * Math.min(height, width) });
    this.back = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    this.right = [Math.cos(yaw), 0, -Math.sin(yaw)];
    this.up = cross(this.back, this.right);
    this.eye = add(this.centre, times(this.back, distance));
    this.nearest = distance / 30;
    this.farthest = distance + 7 * this.sceneRadius;
  }

  /** From positions relative to the eye, to clip space. */
  get matrix() {
    const { right, up, back, nearest, farthest, focus } = this;
    const view = fromColumns(...[0, 1, 2].map((i) => [right[i], up[i], back[i]]));
    return product([
      2 * focus / this.width, 0, 0, 0,
      0, 2 * focus / this.height, 0, 0,
      0, 0, (farthest + nearest) / (nearest - farthest), -1,
      0, 0, 2 * farthest * nearest / (nearest - farthest), 0], view);
  }

  depthOf(point) { return dot(subtract(this.eye, point), this.back); }

  /** Pixels to the metre. */
  scaleAt(point) { return this.focus / Math.max(this.depthOf(point), this.nearest); }

  project(point) {
    const offset = subtract(point, this.eye), scale = this.scaleAt(point);
    return [this.width / 2 + dot(offset, this.right) * scale,
            this.height / 2 - dot(offset, this.up) * scale];
  }

  sees(point) { return this.depthOf(point) > this.nearest; }

  /** Projects what lies before the eye of a line or polygon. */
  projectOutline(points) {
    const depths = points.map((point) => this.depthOf(point) - this.nearest);
    const kept = [];
    points.forEach((point, i) => {
      const next = (i + 1) % points.length;
      if (depths[i] > 0) kept.push(point);
      if ((depths[i] > 0) !== (depths[next] > 0)) {
        kept.push(mix(point, points[next], depths[i] / (depths[i] - depths[next])));
      }
    });
    return kept.map((point) => this.project(point));
  }
}

/** Orbits, pans and zooms with a mouse or fingers. A press that does not move is a click. */
function attachControls(element, camera, { onMove, onPan, onClick }) {
  const pointers = new Map();
  let travel = 0;
  const spread = () => {
    const [a, b] = pointers.values();
    return Math.hypot(a.x - b.x, a.y - b.y) || 1;
  };
  element.onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    travel = 0;
  };
  element.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const [dx, dy] = [event.x - last.x, event.y - last.y];
    const pinch = pointers.size === 2 && spread();
    pointers.set(event.pointerId, event);
    travel += Math.hypot(dx, dy);
    if (pinch) {
      camera.zoom(pinch / spread());
    } else if (event.buttons > 1 || event.shiftKey) {
      camera.pan(dx, dy);
      onPan();
    } else {
      camera.orbit(dx, dy);
    }
    onMove();
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (pointers.delete(event.pointerId) && travel < 4) onClick([event.offsetX, event.offsetY]);
  };
  element.oncontextmenu = (event) => event.preventDefault();
  element.addEventListener('wheel', (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(clamp(event.deltaY * (event.deltaMode ? 0.04 : 0.0012), -0.5, 0.5)));
    onMove();
  }, { passive: false });
}
