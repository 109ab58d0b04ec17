// Telling the player something without taking over the screen.
import { say } from '../wording.js';
import { iconButton } from './controls.js';
import { byId, el, fill } from './dom.js';
import { playSound } from './sound.js';
import { isolated, problemText } from './words.js';

const TOAST_MS = 3000;
const READING_MS = 60; // more, for each character
const TOASTS_MAX = 3;
const SPOKEN_MAX = 8;
const ANNOUNCEMENT_MS = 60000;

/** @type {(parent: HTMLElement, child: HTMLElement, most: number) => void} */
function appendUpTo(parent, child, most) {
  parent.append(child);
  if (parent.children.length > most) parent.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  const note = el('p', {}, text);
  appendUpTo(byId('toasts'), note, TOASTS_MAX);
  setTimeout(() => note.remove(), TOAST_MS + READING_MS * text.length);
}

/** The toasts that are up, newest first. A match shows them among its notes. */
export const currentToasts = () =>
  [...byId('toasts').children].map((note) => note.textContent ?? '').reverse();

export const linkTrouble = () => byId('offline').textContent ?? '';

/** @param {string} text Stays up until it is replaced by ''. */
export function showLinkTrouble(text) {
  if (linkTrouble() !== text) byId('offline').textContent = text;
}

let announcementTimer = 0;

export const announcement = () => byId('announcement').textContent ?? '';

/** @param {string} text From the host. It stays up for a minute, or until it is replaced by ''. */
export function showAnnouncement(text) {
  const dismiss = () => showAnnouncement('');

  clearTimeout(announcementTimer);
  fill(
    byId('announcement'),
    text && [
      el('p', {}, say('host.announcement', { value: isolated(text) })),
      iconButton('close', 'Dismiss', dismiss, { class: 'square quiet' }),
    ],
  );
  if (!text) return;
  announcementTimer = setTimeout(dismiss, ANNOUNCEMENT_MS);
  playSound('chat');
}

export const clearToasts = () => byId('toasts').replaceChildren();

/** @param {unknown} error */
export const complain = (error) => toast(problemText(error));

/**
 * For a screen reader only.
 * @param {string} text
 */
export const speak = (text) => appendUpTo(byId('spoken'), el('p', {}, text), SPOKEN_MAX);

let title = 'highwave';

/** @param {string} [text] A new one also ends a call. */
export function setTitle(text) {
  const next = text ? `${text} · highwave` : 'highwave';
  if (next !== title) document.title = title = next;
}

/**
 * For a player who may be looking elsewhere: a sound, and the tab's title until they are back.
 * @param {string} text
 */
export function callOut(text) {
  document.title = `● ${text}`;
  speak(text);
  playSound('call');
}

export function endCallOut() {
  if (document.title !== title) document.title = title;
}
