'use strict';

const CROWD = 8; // among more named actors than this, only the selected one is labelled

class Viewer {
  constructor(recordings) {
    this.recordings = recordings;
    this.camera = new Camera();
    this.renderer = createRenderer(byId('solids'));
    this.overlay = new Overlay(byId('overlay'), this.camera);
    this.panel = new Panel(recordings, this);
    this.listen();
    this.openAddress();
  }

  listen() {
    attachControls(byId('overlay'), this.camera, {
      onMove: () => this.redraw(),
      onPan: () => { byId('follow').checked = false; },
      onClick: (point) => this.selectAt(point),
    });
    byId('play').onclick = () => this.togglePlaying();
    byId('scrub').oninput = (event) => this.seek(event.target.valueAsNumber);
    byId('switches').onchange = () => this.redraw();
    addEventListener('resize', () => this.redraw());
    addEventListener('hashchange', () => this.openAddress());
    addEventListener('keydown', (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ',': -0.05, '.': 0.05 }[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (event.key === ' ') this.togglePlaying();
      else if (step) this.seek(this.time + step);
      else return;
      event.preventDefault();
    });
  }

  /** As in replay.html#scene=guard&t=12&select=Ada&follow=1&distance=9&yaw=90&pitch=30 */
  openAddress() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const number = (name, otherwise) =>
      Number.isFinite(parseFloat(wanted.get(name))) ? parseFloat(wanted.get(name)) : otherwise;
    const isCalled = (key) => ({ name }) => name === wanted.get(key);
    const covers = this.recordings.map(({ cover }) => cover);
    this.openScene(Math.max(covers.findIndex(isCalled('scene')), 0));
    const view = ['yaw', 'pitch', 'distance']
      .map((name) => [name, number(name, this.scene.camera[name])]);
    this.camera.reset(Object.fromEntries(view), this.scenery, byId('view'));
    for (const box of byId('switches').querySelectorAll('input')) {
      box.checked = Boolean(number(box.id, box.checked));
    }
    this.select(this.panel.listed.find(isCalled('select')) ?? this.selected);
    if (wanted.has('t')) this.seek(number('t', 0));
  }

  openScene(index) {
    this.scene = readScene(this.recordings[index]);
    this.time = this.scene.start;
    this.camera.reset(this.scene.camera, this.scenery, byId('view'));
    this.panel.showScene(this.scene, index);
    byId('follow').checked = this.scene.camera.follows;
    byId('cut').checked = this.level.solid.length > 0; // raw geometry often has a roof
    this.isPlaying = true;
    this.lastFrameAt = null;
    this.select(this.panel.listed[0]);
  }

  get level() {
    const { levels } = this.scene;
    return levels.findLast(({ time }) => time <= this.time) ?? levels[0];
  }

  get scenery() { return this.level.scenery ??= new Scenery(this.scene, this.level); }

  select(actor) {
    this.selected = actor;
    this.panel.showActor(actor);
    this.redraw();
  }

  selectAt([x, y]) {
    const gapTo = (shown) => {
      const middle = middleOf(shown);
      const [across, down] = this.camera.project(middle);
      const reach = Math.max(0.6 * shown.actor.size * this.camera.scaleAt(middle), 24);
      return this.camera.sees(middle) ? Math.hypot(across - x, down - y) / reach : Infinity;
    };
    const [nearest] = this.onStage().filter(({ actor }) => actor.name)
      .sort((a, b) => gapTo(a) - gapTo(b));
    if (nearest && gapTo(nearest) < 1) this.select(nearest.actor);
  }

  seek(time) {
    this.time = clamp(time, this.scene.start, this.scene.end);
    this.isPlaying = false;
    this.redraw();
  }

  togglePlaying() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.time >= this.scene.end) this.time = this.scene.start;
    this.lastFrameAt = null;
    this.redraw();
  }

  onStage() {
    return this.scene.actors.map((actor) => ({ actor, pose: actor.poseAt(this.time) }))
      .filter(({ pose }) => pose);
  }

  redraw() {
    this.request ??= requestAnimationFrame((now) => {
      this.request = null;
      if (this.isPlaying) this.advance(now);
      this.draw();
      if (this.isPlaying) this.redraw();
    });
  }

  advance(now) {
    const seconds = Math.min((now - (this.lastFrameAt ?? now)) / 1000, 0.5);
    this.lastFrameAt = now;
    this.time = Math.min(this.time + seconds * byId('speed').value, this.scene.end);
    this.isPlaying = this.time < this.scene.end;
  }

  draw() {
    const { camera, scenery } = this;
    const everyone = this.onStage();
    const selected = everyone.find(({ actor }) => actor === this.selected);
    if (selected && byId('follow').checked) camera.centre = middleOf(selected);
    this.fitCanvases();

    const ceiling = selected && byId('cut').checked
      ? selected.pose.position[1] + 0.7 * selected.actor.size : NO_CEILING;
    const shown = everyone.filter(({ pose }) => pose.position[1] < ceiling);
    this.renderer.draw(camera, scenery.parts, ceiling, [
      ...shown.flatMap((each) => actorParts(each, camera, this.time)),
      ...shown.flatMap((each) => shadowParts(each, scenery.groundHeight))]);
    this.drawOverlay(shown, selected);
    this.panel.showTime(this);
  }

  fitCanvases() {
    const { clientWidth, clientHeight } = byId('view');
    const [width, height] = [clientWidth, clientHeight]
      .map((size) => Math.round(size * devicePixelRatio));
    for (const canvas of byId('view').querySelectorAll('canvas')) {
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
    }
    this.camera.update(clientWidth, clientHeight);
  }

  drawOverlay(shown, selected) {
    const { overlay, time, scene } = this;
    const isTagged = ({ actor }) => actor.name && actor.shape !== 'door';
    const isCrowd = shown.filter(isTagged).length > CROWD;
    overlay.clear();
    overlay.lines(this.level.markings, 1, 0.55);
    for (const each of byId('trails').checked ? shown : []) {
      if (each === selected) overlay.trail(each, time, 2.5, 6);
      else overlay.trail(each, time, 1.5, shown.length > 30 ? 2 : 6);
    }
    const others = shown.filter((each) => each !== selected);
    for (const { actor } of byId('everyone').checked ? others : []) {
      overlay.lines(actor.drawingAt(time), 1, isCrowd ? 0.15 : 0.4);
    }
    for (const burst of scene.bursts) overlay.burst(burst, time);
    if (selected) {
      const drawing = selected.actor.drawingAt(time);
      overlay.lines(drawing, 1.75, 0.95);
      overlay.nameTag(selected, time, true);
      overlay.labels(drawing, 1);
      this.panel.explain(drawing);
    }
    for (const each of isCrowd ? [] : others.filter(isTagged)) overlay.nameTag(each, time, false);
    overlay.labels(this.level.markings, 0.7);
  }
}

const viewer = new Viewer(JSON.parse(byId('recordings').textContent));
