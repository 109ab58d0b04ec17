// A board of named squares in SVG, for touch, mouse, keyboard and screen reader. A square is 100
// across, and A1 has its top left corner at 0,0.
/** @import { Attributes, Child } from '../ui/dom.js' */
import { iconButton } from '../ui/controls.js';
import { el, svg } from '../ui/dom.js';

const CELL = 100;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} column */
const letter = (column) => String.fromCharCode(65 + column);

/** @type {(column: number, row: number) => string} */
export const squareAt = (column, row) => `${letter(column)}${row + 1}`;

/** @param {string} square */
export const coordinatesOf = (square) => ({
  column: square.charCodeAt(0) - 65,
  row: Number(square.slice(1)) - 1,
});

/** @param {string} square */
export function centreOf(square) {
  const { column, row } = coordinatesOf(square);
  return { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL };
}

/**
 * A group drawn about the centre of a square.
 * @type {(square: string, attributes: Attributes, ...children: (Child | Child[])[]) => SVGElement}
 */
export function on(square, attributes, ...children) {
  const { x, y } = centreOf(square);
  return svg('g', { transform: `translate(${x} ${y})`, ...attributes }, ...children);
}

/** @type {(attributes: Attributes, inset?: number) => SVGElement} */
export const tile = (attributes, inset = 4) =>
  svg('rect', {
    x: inset - CELL / 2,
    y: inset - CELL / 2,
    width: CELL - 2 * inset,
    height: CELL - 2 * inset,
    rx: 10,
    ...attributes,
  });

/**
 * Glides in from another square, if there is one.
 * @type {(from: string | undefined, to: string, ...children: (Child | Child[])[]) => SVGElement}
 */
export function arriving(from, to, ...children) {
  const [start, end] = [centreOf(from ?? to), centreOf(to)];
  const style = { '--from': `translate(${start.x - end.x}px, ${start.y - end.y}px)` };
  return svg('g', from && from !== to ? { class: 'arriving', style } : {}, ...children);
}

/** @param {number} radius */
export function burst(radius) {
  const points = Array.from({ length: 20 }, (_, index) => {
    const reach = radius * (index % 2 ? 0.5 : index % 4 ? 0.82 : 1);
    return [Math.sin, Math.cos].map((part) => (reach * part((index * Math.PI) / 10)).toFixed(1));
  });
  return svg('polygon', { class: 'burst', points: points.join(' ') });
}

/** @type {(columns: number, rows: number) => SVGElement} */
function ruling(columns, rows) {
  const down = Array.from(
    { length: columns - 1 },
    (_, index) => `M${(index + 1) * CELL} 0v${rows * CELL}`,
  );
  const across = Array.from(
    { length: rows - 1 },
    (_, index) => `M0 ${(index + 1) * CELL}h${columns * CELL}`,
  );
  return svg('path', { class: 'ruling', d: [...down, ...across].join('') });
}

/**
 * A strip of board that stands for a game.
 * @type {(name: string, columns: number, rows: number, ...art: (Child | Child[])[]) => SVGElement}
 */
export const cover = (name, columns, rows, ...art) =>
  svg(
    'svg',
    {
      class: `cover ${name}`,
      viewBox: `0 0 ${columns * CELL} ${rows * CELL}`,
      preserveAspectRatio: 'xMidYMid slice',
      'aria-hidden': 'true',
    },
    ruling(columns, rows),
    ...art,
  );

/**
 * @typedef {object} SquaresListener
 * @property {(square: string) => void} pick By a tap, a click, Enter or Space.
 * @property {() => void} cancel By Escape, or a tap beside the squares.
 * @property {(square: string | null) => void} [hover] By the mouse or the arrow keys.
 * @property {(key: string) => boolean} [key] Gives whether the key meant something.
 */

export class Squares {
  /**
   * @param {string} name The game's, as a class.
   * @param {number} size
   * @param {SVGElement[]} layers From the bottom up.
   * @param {SquaresListener} listener
   */
  constructor(name, size, layers, listener) {
    const indexes = Array.from({ length: size }, (_, index) => index);
    const span = size * CELL;

    this.size = size;
    this.listener = listener;
    /** @type {Map<string, SVGElement>} */
    this.cells = new Map();
    this.cursor = squareAt(size >> 1, size >> 1);
    this.rulers = [letter, (/** @type {number} */ row) => String(row + 1)].map((label, axis) =>
      el(
        'div',
        { class: `ruler ${axis ? 'rows' : 'columns'}`, 'aria-hidden': 'true' },
        indexes.map((index) => el('span', {}, label(index))),
      ),
    );
    this.frame = el(
      'div',
      { class: `board ${name}`, style: { '--size': String(size) } },
      el('div', { class: 'ruler corner' }),
      this.rulers,
      svg(
        'svg',
        { viewBox: `0 0 ${span} ${span}` },
        svg('g', { 'aria-hidden': 'true' }, ruling(size, size), layers),
        svg(
          'g',
          { role: 'grid', 'aria-label': 'The board' },
          indexes.map((row) =>
            svg(
              'g',
              { role: 'row' },
              indexes.map((column) => this.addCell(column, row)),
            ),
          ),
        ),
      ),
    );
    this.element = el('div', { class: 'board-room' }, this.frame);

    new ResizeObserver(([{ contentRect: room }]) =>
      this.frame.style.setProperty('--side', `${Math.floor(Math.min(room.width, room.height))}px`),
    ).observe(this.element);
    this.element.addEventListener('click', (event) => this.onClick(event));
    this.element.addEventListener(
      'pointerover',
      (event) => event.pointerType === 'mouse' && listener.hover?.(squareOf(event)),
    );
    this.element.addEventListener('pointerleave', () => listener.hover?.(null));
  }

  /** @type {(column: number, row: number) => SVGElement} */
  addCell(column, row) {
    const square = squareAt(column, row);
    const cell = svg('rect', {
      class: 'cell',
      role: 'gridcell',
      'data-square': square,
      tabindex: square === this.cursor ? 0 : -1,
      x: column * CELL,
      y: row * CELL,
      width: CELL,
      height: CELL,
      rx: 8,
    });
    this.cells.set(square, cell);
    return cell;
  }

  /**
   * @param {(square: string) => (string | false | undefined)[]} contents Said after its name.
   * @param {(square: string) => boolean} isLive Would picking it do something?
   */
  describe(contents, isLive) {
    for (const [square, cell] of this.cells) {
      const text = `${square}: ${contents(square).filter(Boolean).join(', ') || 'empty'}`;
      if (cell.getAttribute('aria-label') !== text) cell.setAttribute('aria-label', text);
      cell.toggleAttribute('data-live', isLive(square));
    }
  }

  /** @param {string} square */
  moveCursor(square) {
    this.cells.get(this.cursor)?.setAttribute('tabindex', '-1');
    this.cursor = square;
    this.cells.get(square)?.setAttribute('tabindex', '0');
    this.cells.get(square)?.focus({ preventScroll: true });
    this.reveal(square);
  }

  get isZoomed() {
    return this.frame.hasAttribute('data-zoomed');
  }

  /**
   * @param {() => string} squareToShow
   * @param {() => void} redraw Must lead here again.
   */
  zoomSwitch(squareToShow, redraw) {
    const toggle = () => {
      this.frame.toggleAttribute('data-zoomed');
      this.reveal(squareToShow());
      redraw();
    };
    return this.isZoomed
      ? iconButton('zoomOut', 'Show the whole grid', toggle, { 'data-key': 'zoom' })
      : iconButton('zoomIn', 'Zoom in', toggle, { 'data-key': 'zoom' });
  }

  /**
   * Scrolls a zoomed board to a square whose middle is out of view.
   * @param {string} square
   */
  reveal(square) {
    const cell = this.cells.get(square)?.getBoundingClientRect();
    if (!cell || !this.isZoomed) return;

    const { right, bottom } = this.frame.getBoundingClientRect();
    const top = this.rulers[0].getBoundingClientRect().bottom;
    const left = this.rulers[1].getBoundingClientRect().right;
    /** @type {(at: number, from: number, to: number) => number} */
    const shift = (at, from, to) => (at > from && at < to ? 0 : at - (from + to) / 2);
    this.frame.scrollBy(
      shift(cell.x + cell.width / 2, left, right),
      shift(cell.y + cell.height / 2, top, bottom),
    );
  }

  /** @param {Event} event */
  onClick(event) {
    const square = squareOf(event);

    if (!square) return this.listener.cancel();
    this.moveCursor(square);
    this.listener.pick(square);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key } = event;

    // AltGr, which some keyboards need for a backslash, shows as both Ctrl and Alt.
    if (event.metaKey || event.ctrlKey !== event.altKey) return;
    if (key in ARROWS) {
      const { column, row } = coordinatesOf(this.cursor);
      const next = squareAt(column + ARROWS[key][0], row + ARROWS[key][1]);
      this.moveCursor(this.cells.has(next) ? next : this.cursor);
      this.listener.hover?.(this.cursor);
    } else if (event.repeat) {
      return;
    } else if (key === 'Enter' || key === ' ') {
      this.moveCursor(this.cursor);
      this.listener.pick(this.cursor);
    } else if (key === 'Escape') {
      this.listener.cancel();
    } else if (!this.listener.key?.(key.toLowerCase())) {
      return;
    }
    event.preventDefault();
  }
}

/** @param {Event} event */
const squareOf = ({ target }) =>
  target instanceof Element ? target.getAttribute('data-square') : null;
