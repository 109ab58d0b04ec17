// The page's addresses, and reading a code however it was typed or pasted.

export const TV_HASH = '#tv';
export const CODE_HELP = 'A match’s code is a few letters and digits, such as W4HN8C.';

/** @param {string} hash */
export const isTvHash = (hash) => /^#\/?tv\/?$/i.test(hash);

/** @param {string} code */
export const tournamentHash = (code) => `#/tournament/${code}`;

/**
 * The code in a tournament's own address. Its shared link is `#CODE`, as for a match.
 * @param {string} text
 */
export const parseTournamentAddress = (text) =>
  /#\/tournament\/([a-z0-9]{1,16})\W*$/i.exec(text)?.[1].toUpperCase();

/**
 * Takes a code, a `#CODE` or a whole link. Spaces and dashes in it, and the punctuation of a
 * sentence around it, do not count.
 * @param {string} text
 * @returns {{code: string, onlyWatch: boolean} | null}
 */
export function parseMatchAddress(text) {
  const bare = text
    .slice(text.lastIndexOf('#') + 1)
    .replace(/%20|%C2%A0|[\s\p{Cf}-]/giu, '')
    .replace(/^["'“<(]+|["'”>).,!/]+$/g, '');
  const [, code, watch] = /^([a-z0-9]{1,16})(\/watch)?$/i.exec(bare) ?? [];

  return code ? { code: code.toUpperCase(), onlyWatch: Boolean(watch) } : null;
}

/** @type {(code: string, onlyWatch?: boolean) => string} */
export const matchHash = (code, onlyWatch) => `#${code}${onlyWatch ? '/watch' : ''}`;
