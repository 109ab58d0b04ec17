import { App } from './app.js';
import { setSampleGrids } from './games/laserwars/grid-file.js';
import { byId } from './ui/dom.js';
import { setWording } from './wording.js';

if (byId('too-old').hidden) {
  const [wording, grids] = await Promise.all(
    ['wording.json', 'grids.json'].map(async (name) => (await fetch(name)).json()),
  );
  setWording(wording);
  setSampleGrids(grids);
  new App().start();
}
