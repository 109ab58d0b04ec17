// Where the page is. Behind a proxy that may be any folder of a site, so every URL is relative.

let publicUrl = '';

/** The page's path, with a slash at the end even if it was typed without one. Node.js has none. */
export const pageFolder = () =>
  (globalThis.location?.pathname ?? '').replace(/(\/|\/index\.html)?$/, '/');

/** @param {string | undefined} url From `welcome`. */
export function setPublicUrl(url) {
  publicUrl = url ?? '';
}

/**
 * Every link and QR code that is meant for someone else comes from here.
 * @param {string} [hash] Such as `#CODE`.
 */
export const shareLink = (hash = '') => `${publicUrl || location.origin + pageFolder()}${hash}`;

/** Whether such a link works only on this machine. */
export const isLinkLocal = () => /^https?:\/\/(localhost[:/]|127\.|\[::1\])/.test(shareLink());
