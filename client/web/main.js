import { App } from './app.js';
import { setWording } from './wording.js';

setWording(await (await fetch('wording.json')).json());
new App().start();
