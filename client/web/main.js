import { App } from './app.js';
import { byId } from './ui/dom.js';
import { setWording } from './wording.js';

if (byId('too-old').hidden) {
  setWording(await (await fetch('wording.json')).json());
  new App().start();
}
