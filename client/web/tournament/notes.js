// What a match's screen says of the player's tournament, and the way back to it.
/** @import { App } from '../app.js' */
/** @import { Note } from '../match/notes.js' */
/** @import { Followed } from './follower.js' */
import { tournamentHash } from '../address.js';
import { clockText } from '../ui/words.js';
import { say } from '../wording.js';

const RETURN_MS = 12000;
const STAYING_SIGNS = ['pointerdown', 'keydown'];

/** @param {Followed} followed */
export function forfeitText({ tournament: { you }, at }) {
  const ms = you?.forfeit_ms ?? null;
  return ms === null ? '' : say('entry.forfeit', { value: clockText(at + ms - performance.now()) });
}

/** @type {(app: App) => Note | null} */
export function awayNote(app) {
  const code = app.follower.current?.tournament ?? '';
  const followed = app.follower.followed.get(code);
  const { status, you } = followed?.tournament ?? {};

  if (!followed || status !== 'running' || !['away', 'paused'].includes(you?.state ?? ''))
    return null;
  if (app.match?.isInPlay && app.match.tournament) return null; // that was before the pairing
  const forfeit = forfeitText(followed);
  if (!forfeit && (you?.state === 'paused' || !app.match?.isPlayer)) return null;
  return {
    text: forfeit || say('entry.away'),
    ...(forfeit && { kind: 'trouble' }),
    badge: 'Go',
    answers: { 'Go to the tournament': () => app.go(tournamentHash(code)) },
  };
}

/** Takes a player back from the result of a pairing, unless they touch the page first. */
export class WayBack {
  constructor() {
    this.at = 0;
    this.timer = 0;
    this.cancel = () => {
      this.at = 0;
      clearTimeout(this.timer);
      for (const type of STAYING_SIGNS) removeEventListener(type, this.cancel);
    };
  }

  /** @type {(app: App, code: string) => void} */
  start(app, code) {
    this.at = performance.now() + RETURN_MS;
    this.timer = setTimeout(() => app.go(tournamentHash(code)), RETURN_MS);
    for (const type of STAYING_SIGNS) addEventListener(type, this.cancel);
  }

  /** @returns {Note | null} */
  get note() {
    const left = clockText(this.at - performance.now());
    return this.at ? { text: `Back to the tournament in ${left}. Tap anywhere to stay.` } : null;
  }
}
