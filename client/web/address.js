// Reading a match's code, however it was typed or pasted.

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
