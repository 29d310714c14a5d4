'use strict';
// Everything round the view. Recorded names reach the page only as text nodes.

const byId = (id) => document.getElementById(id);

function element(tag, children, style = {}) {
  const made = document.createElement(tag);
  made.append(...children);
  for (const [name, value] of Object.entries(style)) made.style.setProperty(name, value);
  return made;
}

function button(children, onclick, style) {
  return Object.assign(element('button', children, style), { onclick });
}

function fill(id, children) {
  const fragment = new DocumentFragment();
  for (const child of children) fragment.append(child);
  byId(id).replaceChildren(fragment);
}

function press(id, index) {
  [...byId(id).children].forEach((child, i) => child.setAttribute('aria-pressed', i === index));
}

class Panel {
  constructor(recordings, viewer) {
    this.viewer = viewer;
    byId('whole').onchange = () => this.showTime(viewer);
    fill('scenes', recordings.map(({ cover }, i) =>
      button([cover.name], () => viewer.openScene(i))));
  }

  showScene(scene, index) {
    press('scenes', index);
    byId('title').textContent = scene.title;
    Object.assign(byId('scrub'), { min: scene.start, max: scene.end });
    fill('findings', scene.findings.map((finding) => this.findingRow(finding)));
    fill('account', scene.account.map((sentence) => element('p', [sentence])));
    this.listed = scene.actors.filter(({ name }) => name);
    fill('actors', this.listed.map((actor) => button(
      [actor.name], () => this.viewer.select(actor), { '--colour': COLOURS[actor.colour] })));

    // Steps of the golden angle keep any number of hues apart.
    const states = new Set(scene.actors.flatMap((actor) => actor.states.map(({ state }) => state)));
    this.colours = new Map([...states].map((state, i) =>
      [state, `hsl(${205 + 137.5 * i} 62% 68%)`]));
    this.marks = new Set();
    fill('legend', []);
  }

  findingRow({ time, actor, text }) {
    const goThere = () => {
      if (actor) this.viewer.select(actor);
      this.viewer.seek(time);
    };
    const cells = [element('time', [time.toFixed(1)]), element('span', [text])];
    return element('li', [button(cells, goThere)]);
  }

  showActor(actor) {
    press('actors', this.listed.indexOf(actor));
    const timeline = actor?.timeline ?? [];
    this.rows = new Map(timeline.map((entry) => [entry, this.logRow(entry)]));
    fill('log', this.rows.values());
    fill('states', actor ? this.stateBars(actor) : []);
  }

  logRow({ time, state, text }) {
    const name = state ? element('b', [state], { '--colour': this.colours.get(state) }) : '';
    const cells = [element('time', [time.toFixed(1)]), element('span', [name, text])];
    return element('li', [button(cells, () => this.viewer.seek(time))]);
  }

  stateBars({ timeline, states, scene: { start, end, findings } }) {
    const duration = end - start;
    const percent = (seconds) => `${100 * seconds / duration}%`;
    const width = byId('states').clientWidth;
    const bars = states.map(({ time, state }, i) => {
      const seconds = (states[i + 1]?.time ?? end) - time;
      const fits = width * seconds / duration > 7 * state.length + 6;
      return element('span', [fits ? state : ''],
        { left: percent(time - start), width: percent(seconds),
          '--colour': this.colours.get(state) });
    });
    const events = timeline.filter(({ state }) => !state);
    const tick = (tag) => ({ time }) => element(tag, [], { left: percent(time - start) });
    return [...bars, ...events.map(tick('i')), ...findings.map(tick('mark'))];
  }

  /** The legend grows as kinds of line first appear. */
  explain({ lines }) {
    const known = this.marks.size;
    for (const { mark } of lines) this.marks.add(mark);
    if (this.marks.size === known) return;
    fill('legend', MARKS.filter((_, mark) => this.marks.has(mark))
      .map(({ name, colour }) => element('span', [name], { color: colour })));
  }

  /** Unless the whole tree is asked for, only the running nodes show their children. */
  showTree(nodes) {
    const isWhole = byId('whole').checked;
    const shown = JSON.stringify([isWhole, nodes]);
    if (shown === this.shownTree) return;
    this.shownTree = shown;
    byId('brain').hidden = nodes.length === 0;
    const isOpen = [];
    const rows = nodes.flatMap(({ text, depth, isRunning, score }) => {
      isOpen[depth] = isWhole || isRunning || depth === 0;
      if (depth > 0 && !isOpen[depth - 1]) return [];
      const cells = [element('span', [text]), element('b', [score?.toFixed(2) ?? ''])];
      const row = element('li', cells, { '--depth': depth });
      row.classList.toggle('running', isRunning);
      return [row];
    });
    fill('tree', rows);
  }

  showTime({ time, scene, selected, isPlaying }) {
    const setText = (id, text) => {
      if (byId(id).textContent !== text) byId(id).textContent = text;
    };
    const entry = selected?.stateAt(time);
    byId('scrub').value = time;
    setText('play', isPlaying ? 'Pause' : 'Play');
    setText('clock', `${time.toFixed(1)} / ${scene.end.toFixed(0)} s`);
    setText('selected', [selected?.name, entry?.state].filter(Boolean).join(': '));

    this.showTree(selected?.treeAt(time) ?? []);

    const row = this.rows.get(entry);
    if (row === this.currentRow) return;
    this.currentRow?.classList.remove('now');
    this.currentRow = row;
    row?.classList.add('now');
    if (row) byId('log').scrollTop = row.offsetTop - byId('log').clientHeight / 3;
  }
}
