// The ships, the shots and the sonar, as SVG.
/** @import { GameEvent } from '../../types.js' */
import { svg } from '../../ui/dom.js';
import { arriving, burst, centreOf, on, tile } from '../squares.js';

/**
 * @typedef {{ship: string, max_life: number, power: number, afloat: boolean, at?: string,
 *            life?: number}} Ship
 */

/**
 * From the side, with a gun for each point of power.
 * @type {Record<string, {hull: string, works: string, guns: string}>}
 */
const SHAPES = {
  battleship: {
    hull: 'M-41 0H43L32 16H-35Z',
    works: 'M-31 0v-7h12v7zM-15 0v-11h4v-9h6v5h3v-12h6v16h4V0zM11 0v-11h10v11zM23 0v-6h9v6z',
    guns: 'M-30-5l-10-4M20-9l10-5M31-4l10-4',
  },
  cruiser: {
    hull: 'M-35 1H37L27 15H-30Z',
    works: 'M-25 1v-7h10v7zM-11 1v-9h3v-8h6v8h3v-14h5v14h4v9zM14 1v-7h10v7z',
    guns: 'M-24-4l-9-4M23-4l10-5',
  },
  destroyer: {
    hull: 'M-27 2H30L20 14H-23Z',
    works: 'M-18 2v-7h5v-7h5v7h3v-12h5v12h3v7zM8 2v-6h9v6z',
    guns: 'M16-2l9-5',
  },
};

/** @param {string} name */
export function silhouette(name) {
  const { hull, works, guns } = SHAPES[name] ?? SHAPES.destroyer;
  return [
    svg('path', { class: 'guns', d: guns }),
    svg('path', { class: 'works', d: works }),
    svg('path', { class: 'hull', d: hull }),
  ];
}

/** @param {Ship} ship */
function lifeBar({ life = 0, max_life: most }) {
  return Array.from({ length: most }, (_, index) =>
    svg('rect', {
      class: index < life ? 'life' : 'life lost',
      x: (index - most / 2) * 11 + 1,
      y: 22,
      width: 9,
      height: 6,
      rx: 2,
    }),
  );
}

/**
 * @param {Ship} ship
 * @param {string} square
 * @param {number} seat
 * @param {{from?: string, isSharing?: boolean}} [how] Two ships on one square each get a corner.
 */
export function shipArt(ship, square, seat, { from, isSharing } = {}) {
  const corner = isSharing && `translate(${seat ? '15 21' : '-15 -21'}) scale(0.68)`;

  return on(
    square,
    { class: `ship seat${seat}` },
    arriving(
      from,
      square,
      svg(
        'g',
        { transform: corner || 'translate(0 -3)' },
        svg('g', { transform: seat === 1 && 'scale(-1 1)' }, silhouette(ship.ship)),
        lifeBar(ship),
      ),
    ),
  );
}

/**
 * @param {GameEvent} shot
 * @param {{isNewest: boolean, isCovered?: boolean}} how It is covered if a ship is drawn there.
 */
export function shotArt({ seat, at, result }, { isNewest, isCovered }) {
  const waves = [-14, 2, 18].map((y) => `M-30 ${y}q7.5-13 15 0t15 0 15 0 15 0`).join('');
  const isHit = result === 'hit' || result === 'destroyed';
  const rings = result === 'high_wave' ? [62, 92, 122] : [];

  return on(
    at,
    { class: `shot seat${seat} ${result}`, 'data-newest': isNewest, 'data-covered': isCovered },
    isNewest &&
      rings.map((r, index) =>
        svg('circle', { class: 'ring', r, style: { '--order': String(index) } }),
      ),
    tile({ class: 'frame' }, 5),
    svg(
      'g',
      { class: 'sign' },
      isHit && [
        burst(result === 'hit' ? 34 : 44),
        svg('g', { class: 'core' }, burst(result === 'hit' ? 17 : 24)),
      ],
      result === 'high_wave' && svg('path', { class: 'waves', d: waves }),
      result === 'no_wave' && [
        svg('ellipse', { class: 'calm', rx: 26, ry: 11 }),
        svg('ellipse', { class: 'calm', rx: 10, ry: 4 }),
      ],
    ),
  );
}

/** @type {(square: string, share: number) => SVGElement} */
export const heat = (square, share) =>
  on(square, {}, tile({ class: 'heat', 'fill-opacity': (0.62 * share ** 0.9).toFixed(2) }, 2));

/**
 * Only what is certain is called 100%, and only what is impossible has no figure.
 * @param {number} share
 */
export const percent = (share) =>
  `${share === 1 ? 100 : Math.min(99, Math.max(1, Math.round(100 * share)))}%`;

/** @type {(square: string, share: number) => SVGElement} */
export const chance = (square, share) =>
  on(square, {}, svg('text', { class: 'chance', x: 43, y: 43 }, percent(share)));

/** @type {(square: string, verb: string) => SVGElement} */
export const target = (square, verb) =>
  on(
    square,
    { class: `target ${verb}` },
    tile({}, 5),
    verb === 'move'
      ? svg('circle', { r: 9 })
      : svg('path', {
          d: 'M-15 0a15 15 0 1 0 30 0a15 15 0 1 0-30 0M0-24v14M0 24V10M-24 0h14M24 0H10',
        }),
  );

/** @type {(note: string, drop: number) => SVGElement} */
const tag = (note, drop) =>
  svg(
    'g',
    { class: 'tag', transform: `translate(0 ${drop})` },
    svg('rect', { x: -45, y: -49, width: 90, height: 18, rx: 7 }),
    svg('text', { y: -40 }, note),
  );

/** @type {(square: string, note: string) => SVGElement} */
export const selection = (square, note) =>
  on(square, { class: 'selection' }, tile({}, 3), tag(note, 80));

/**
 * A move that is advised: an arrow from its ship, and what to do there.
 * @type {(action: string, fleet: Ship[]) => SVGElement}
 */
export function adviceArt(action, fleet) {
  const [, name, square, power] = action.split(' ');
  const from = fleet.find(({ ship }) => ship === name)?.at ?? square;
  const [start, end] = [from, square].map(centreOf);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const middle = `${(start.x + end.x) / 2} ${(start.y + end.y) / 2}`;

  return svg(
    'g',
    { class: 'advice' },
    from !== square &&
      svg('path', {
        d: 'M-20-5h20v-10l22 15-22 15v-10h-20z',
        transform: `translate(${middle}) rotate(${degrees})`,
      }),
    on(square, {}, tile({ class: 'advised' }, 5), tag(power ? `Fire ${power}` : 'Move', 80)),
  );
}

/**
 * In words too, since a ship may hide the picture.
 * @param {GameEvent} shot
 * @param {{isUnderOwnShip: boolean, isSecond: boolean}} how A shot never harms its own side's ship,
 *   so a tag on that ship says whom it is about. A square's second tag goes below the first.
 */
export function shotTag({ seat, at, result }, { isUnderOwnShip, isSecond }) {
  const harm = result === 'destroyed' ? 'sunk' : result === 'hit' && 'hit';
  const note = harm ? `${isUnderOwnShip ? 'enemy ' : ''}${harm}` : result.replace('_', ' ');
  return on(at, { class: `seat${seat}` }, tag(note, isSecond ? 19 : 0));
}
