// The server ignores keys that it does not know. In a file they are typing mistakes, so the page
// refuses them as the terminal does (docs/formats.md). The server checks everything else.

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

/** @param {Record<string, unknown>} grid */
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
