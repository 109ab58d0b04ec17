// Moving through a finished match.
import { iconButton } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';

const STEP_MS = 1100;

export class Replay {
  /**
   * @param {(ply: number) => void} seek Must lead to show().
   * @param {Element} backdrop Lies behind the slider.
   */
  constructor(seek, backdrop) {
    this.seek = seek;
    this.ply = 0;
    this.last = 0;
    this.timer = 0;
    this.slider = el('input', { type: 'range', min: 0, 'aria-label': 'Move' });
    this.slider.addEventListener('input', () => this.jump(this.slider.valueAsNumber));
    this.playSwitch = el('div');
    this.timeline = el(
      'div',
      { class: 'timeline' },
      iconButton('first', 'To the start', () => this.jump(0)),
      el('div', { class: 'track' }, backdrop, this.slider),
      iconButton('last', 'To the end', () => this.jump(this.last)),
      this.playSwitch,
    );
    this.buttons = el(
      'div',
      { class: 'steps', role: 'group', 'aria-label': 'Replay' },
      iconButton('previous', 'Back a move', () => this.jump(this.ply - 1)),
      iconButton('next', 'On a move', () => this.jump(this.ply + 1)),
    );
  }

  /**
   * @param {number} last
   * @param {number} ply
   */
  show(last, ply) {
    this.last = last;
    this.ply = ply;
    this.slider.max = String(last);
    this.slider.value = String(ply);
    this.slider.setAttribute('aria-valuetext', `${ply} of ${last}`);
    if (ply === last) this.pause();
    fill(
      this.playSwitch,
      iconButton(
        this.timer ? 'pause' : 'play',
        this.timer ? 'Pause' : 'Play',
        () => this.toggle(),
        { 'data-key': 'play' },
      ),
    );
  }

  /** @param {number} ply */
  jump(ply) {
    this.pause();
    this.seek(Math.max(0, Math.min(ply, this.last)));
  }

  toggle() {
    if (this.timer) return this.jump(this.ply);
    this.timer = setInterval(() => this.seek(this.ply + 1), STEP_MS);
    this.seek(this.ply === this.last ? 0 : this.ply + 1);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
  }
}
