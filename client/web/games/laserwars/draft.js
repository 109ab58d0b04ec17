// A grid that is being edited. Each change gives a new one, and none knows whether it can be played.
/** @import { Pieces, View } from './art.js' */
import { preferences } from '../../storage.js';
import { squareAt } from '../squares.js';
import { FACINGS } from './art.js';
import { SIDES } from './words.js';

/** @typedef {Pieces & {size: number, ships: {at: string, facing: string}[], description?: string}} Draft */

/**
 * The ships go on different rows, so that neither starts in the other's beam.
 * @param {number} size
 * @returns {Draft}
 */
export const newDraft = (size) => ({
  size,
  ships: [
    { at: 'B2', facing: 'E' },
    { at: squareAt(size - 2, size - 2), facing: 'W' },
  ],
  mirrors: [],
  bombs: [],
  blocks: [],
});

/** @type {(view: View, description?: string) => Draft} */
export const draftOf = ({ size, ships, mirrors, bombs, blocks }, description) => ({
  description,
  size,
  ships: ships.map(({ at, facing }) => ({ at, facing })),
  mirrors,
  bombs,
  blocks,
});

/** The editor's grid, which outlasts the page. */
export const keptDraft = {
  /** @returns {Draft | null} */
  recall() {
    try {
      const draft = JSON.parse(preferences.get('laserwars.draft', ''));
      return draftOf(draft, draft.description);
    } catch {
      return null;
    }
  },

  /** @param {Draft} draft */
  keep: (draft) => preferences.set('laserwars.draft', JSON.stringify(draft)),
};

/** @type {(draft: Draft, square: string) => Draft} */
const cleared = (draft, square) => ({
  ...draft,
  mirrors: draft.mirrors.filter(({ at }) => at !== square),
  bombs: draft.bombs.filter((at) => at !== square),
  blocks: draft.blocks.filter((at) => at !== square),
});

/** @type {(draft: Draft, seat: number, at: string) => Draft} */
function withShip(draft, seat, at) {
  const old = draft.ships[seat];
  const facing = FACINGS[(FACINGS.indexOf(old.facing) + Number(old.at === at)) % FACINGS.length];
  return { ...draft, ships: draft.ships.map((ship) => (ship === old ? { at, facing } : ship)) };
}

/**
 * Placing a thing twice removes it, or turns a ship. Throws if another ship is in the way.
 * @param {Draft} draft
 * @param {string} thing `slash`, `backslash`, `bombs`, `blocks`, a side's name, or else nothing.
 * @param {string} at
 * @param {number | null} owner Of a mirror.
 * @returns {Draft}
 */
export function withThing(draft, thing, at, owner) {
  const there = SIDES[draft.ships.findIndex((ship) => ship.at === at)];
  const rest = cleared(draft, at);

  if (there && there !== thing)
    throw new Error(`the ${there} ship is on ${at}. Put it somewhere else first`);
  if (SIDES.includes(thing)) return withShip(rest, SIDES.indexOf(thing), at);
  if (thing === 'bombs' || thing === 'blocks')
    return draft[thing].includes(at) ? rest : { ...rest, [thing]: [...rest[thing], at] };

  const isRepeat = draft.mirrors.some(
    (old) => old.at === at && old.tilt === thing && old.owner === owner,
  );
  return thing.endsWith('slash') && !isRepeat
    ? { ...rest, mirrors: [...rest.mirrors, { at, tilt: thing, owner }] }
    : rest;
}
