// The shapes that a player's ship may have. Each points north, in a square of 100 about 0,0.
import { preferences } from '../storage.js';
import { svg } from './dom.js';

/** @type {Record<string, string>} */
const HULLS = {
  arrow: 'M0-44L36 36 0 19-36 36Z',
  dart: 'M0-46L11-6 38 22 38 38 12 27 0 38-12 27-38 38-38 22-11-6Z',
  rocket: 'M0-46C17-30 19-10 17 10L32 26V40L12 30H-12L-32 40V26L-17 10C-19-10-17-30 0-46Z',
  saucer: 'M0-46L11-26A34 34 0 1 1-11-26Z',
};

export const LOOKS = Object.keys(HULLS);

/** @param {string | undefined} look */
const known = (look) => (look && LOOKS.includes(look) ? look : LOOKS[0]);

export const ownLook = () => known(preferences.get('look', ''));

/** @param {string | undefined} look */
export const hull = (look) => [
  svg('path', { class: 'hull', d: HULLS[known(look)] }),
  svg('circle', { class: 'cockpit', cy: look === 'saucer' ? 6 : 0, r: look === 'saucer' ? 15 : 7 }),
];

/** @param {string | undefined} look */
export const avatar = (look) =>
  svg('svg', { class: 'avatar', viewBox: '-54 -54 108 108', 'aria-hidden': 'true' }, hull(look));
