// Grids as files (docs/formats.md): the samples, the player's own, and what the server makes of one.
/** @import { Link } from '../../net/link.js' */
/** @import { View } from './art.js' */
import { capital } from '../../wording.js';

const VERSION = 1;

const GRID_KEYS = [
  'version',
  'description',
  'size',
  'ships',
  'mirrors',
  'bombs',
  'blocks',
  'beams',
];
const ENTRY_KEYS = { ships: ['at', 'facing', 'alive'], mirrors: ['at', 'tilt', 'owner'] };

/** @type {(object: unknown, known: string[]) => string[]} */
const strayKeys = (object, known) =>
  object instanceof Object ? Object.keys(object).filter((key) => !known.includes(key)) : [];

/**
 * The server ignores keys that it does not know. In a file they are typing mistakes, so the page
 * refuses them as the terminal does. The server checks everything else.
 * @param {Record<string, unknown>} grid
 */
export function gridFileProblem(grid) {
  const [stray] = [
    ...strayKeys(grid, GRID_KEYS),
    ...Object.entries(ENTRY_KEYS).flatMap(([list, known]) =>
      [grid[list]].flat().flatMap((entry) => strayKeys(entry, known)),
    ),
  ];

  if ((grid.version ?? VERSION) !== VERSION)
    return `is not of version ${VERSION}, the one this server reads`;
  return stray === undefined ? null : `has the unknown key "${stray}"`;
}

/** @param {object} grid */
export const gridFileText = (grid) => `${JSON.stringify({ version: VERSION, ...grid }, null, 2)}\n`;

/** @type {Record<string, object>} */
let samples = {};

/** @param {Record<string, object>} byName client/grids, as the server bundles it. */
export function setSampleGrids(byName) {
  samples = byName;
}

export const sampleGrids = () =>
  Object.entries(samples).map(([name, start]) => ({
    name,
    label: capital(name.replaceAll('-', ' ')),
    start,
  }));

/**
 * The first view of a match on that grid, or a refusal that says why there can be none. An exercise
 * is how the server sets up a position without opening a match; it needs some answer.
 * @type {(link: Link, grid: object, settings?: object) => Promise<View>}
 */
export async function viewOfGrid(link, grid, settings) {
  const exercise = {
    game: 'laserwars',
    settings: { ...settings, grid },
    answers: { 'rotate left': {} },
  };
  const { stream } = await link.ask('play_exercise', { exercise });
  return stream.at(-1).view;
}
