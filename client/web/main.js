import { isTvHash } from './address.js';
import { App } from './app.js';
import { setSampleGrids } from './games/laserwars/grid-file.js';
import { pageFolder } from './site.js';
import { Tv } from './tv/tv.js';
import { byId } from './ui/dom.js';
import { setWording } from './wording.js';

/** @param {string} name Of a file that scripts/bundle-page has put into the page. */
const data = (name) => JSON.parse(byId(name).textContent ?? '');

if (!location.pathname.startsWith(pageFolder())) {
  // Without the slash, relative URLs would lead out of the folder.
  location.replace(location.origin + pageFolder() + location.search + location.hash);
} else if (byId('too-old').hidden) {
  setWording(data('wording.json'));
  setSampleGrids(data('grids.json'));
  (isTvHash(location.hash) ? new Tv() : new App()).start();
}
