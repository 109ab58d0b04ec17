// The ships, mirrors, beams and blasts, as SVG.
import { svg } from '../../ui/dom.js';
import { hull } from '../../ui/looks.js';
import { arriving, burst, centreOf, on, tile } from '../squares.js';

/** @typedef {{at: string, facing: string, alive: boolean}} Ship */
/** @typedef {{at: string, tilt: string, owner: number | null}} Mirror */
/** @typedef {{mirrors: Mirror[], bombs: string[], blocks: string[]}} Pieces */
/** @typedef {Pieces & {size: number, ships: Ship[], beams: string[][]}} View */

export const FACINGS = ['N', 'E', 'S', 'W'];

/**
 * Its ends tell whose it is without colour: round for red, square for green, bare for nobody.
 * @param {Mirror} mirror
 */
function mirrorArt({ at, tilt, owner }) {
  const ends =
    owner === null
      ? []
      : [-41, 41].map((x) =>
          svg('rect', {
            class: 'end',
            x: x - 10,
            y: -10,
            width: 20,
            height: 20,
            rx: owner === 0 ? 10 : 1,
          }),
        );

  return on(
    at,
    { class: `mirror ${owner === null ? 'neutral' : `seat${owner}`}` },
    svg(
      'g',
      { transform: `rotate(${tilt === 'slash' ? -45 : 45})` },
      svg('path', { class: 'backing', d: 'M-41 0h82' }),
      ends,
      svg('path', { class: 'glass', d: 'M-30 0h60' }),
    ),
  );
}

/** @param {string} at */
const bombArt = (at) =>
  on(
    at,
    { class: 'bomb' },
    svg('path', { d: 'M12-14l11-12q6-6 12-2' }),
    svg('circle', { class: 'shell', cx: -3, cy: 6, r: 27 }),
    svg('circle', { class: 'spark', cx: 35, cy: -29, r: 7 }),
    svg('path', { d: 'M-19 4a17 17 0 0 1 12-14' }),
  );

/** @param {Pieces} pieces */
export const piecesArt = ({ mirrors, bombs, blocks }) => [
  ...blocks.map((at) => on(at, { class: 'block' }, tile({}, 8), tile({ class: 'face' }, 22))),
  ...bombs.map(bombArt),
  ...mirrors.map(mirrorArt),
];

/**
 * @param {Ship} ship
 * @param {number} seat
 * @param {string | undefined} look
 * @param {string} [from] Where it was a move ago.
 */
export const shipArt = ({ at, facing, alive }, seat, look, from) =>
  on(
    at,
    { class: `craft seat${seat}`, 'data-wrecked': !alive },
    arriving(
      from,
      at,
      !alive && svg('g', { class: 'sign' }, burst(78), svg('g', { class: 'core' }, burst(48))),
      svg('g', { transform: `rotate(${90 * FACINGS.indexOf(facing)})` }, hull(look)),
    ),
  );

/**
 * The two beams are drawn a little apart, so that both show where they share a path.
 * @param {string[]} squares From the ship's own.
 * @param {number} seat
 * @param {'live' | 'faded' | 'planned' | 'threat' | 'fatal'} kind
 */
export function beamArt(squares, seat, kind) {
  const points = pointsOf(squares);
  const { x, y } = centreOf(squares[squares.length - 1]);

  return svg(
    'g',
    { class: `beam seat${seat} ${kind}`, transform: seat ? 'translate(4 4)' : 'translate(-4 -4)' },
    ['glow', 'ray', 'heart'].map((part) => svg('polyline', { class: part, points })),
    svg('circle', { cx: x, cy: y, r: 9 }),
  );
}

/** @type {(view: View, seat: number) => string[]} */
export const beamOf = ({ ships, beams }, seat) => [ships[seat].at, ...beams[seat]];

/** @param {string[]} squares */
const pointsOf = (squares) =>
  squares
    .map(centreOf)
    .map(({ x, y }) => `${x},${y}`)
    .join(' ');

/** @type {(from: string, paths: string[][]) => SVGElement[]} */
export const pathsArt = (from, paths) =>
  paths.map((path) => svg('polyline', { class: 'way-in', points: pointsOf([from, ...path]) }));

/** @type {(squares: string[], kind: string) => SVGElement[]} */
export const tilesArt = (squares, kind) =>
  squares.map((square) => on(square, {}, tile({ class: kind })));
