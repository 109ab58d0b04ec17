// The bar at the top of every screen but the board's, which has a menu instead.
/** @import { App } from '../app.js' */
import { preferences } from '../storage.js';
import { button, icon, iconButton } from '../ui/controls.js';
import { byId, el, fill } from '../ui/dom.js';
import { avatar, ownLook } from '../ui/looks.js';
import { playSound, soundIsOn, unlockSound } from '../ui/sound.js';
import { openProfile } from './profile.js';
import { openRules } from './rules.js';

/** @param {App} app */
export function switchSound(app) {
  preferences.set('sound', !soundIsOn());
  unlockSound();
  playSound('step');
  drawBar(app);
}

/** @type {(picture: Node, text: string, label: string, onclick: () => void) => HTMLElement} */
const barButton = (picture, text, label, onclick) =>
  button([picture, el('bdi', { class: 'wide-only' }, text)], onclick, {
    class: 'quiet',
    'aria-label': label,
  });

/** @param {App} app */
export function drawBar(app) {
  const { identity } = app;

  fill(
    byId('bar'),
    el(
      'a',
      { class: 'brand', href: '#', 'aria-label': 'highwave: the lobby' },
      el('img', { src: 'icon.svg', alt: '', width: 30, height: 30 }),
      'highwave',
    ),
    iconButton(soundIsOn() ? 'sound' : 'silent', 'Sound', () => switchSound(app), {
      class: 'square quiet',
      'aria-pressed': String(soundIsOn()),
    }),
    identity && [
      barButton(icon('book'), 'Rules', 'Rules', () => openRules(app, app.match?.state.game)),
      !app.match && barButton(icon('cup'), 'Records', 'Records', () => app.go('#/records')),
      barButton(avatar(ownLook()), identity.name, `Playing as ${identity.name}`, () =>
        openProfile(app, () => drawBar(app)),
      ),
    ],
  );
}
