// The player's unfinished matches: their list in the lobby, and the call to come back to one.
/** @import { App } from '../app.js' */
/** @import { OwnMatch } from '../net/own-matches.js' */
/** @import { Seat } from '../storage.js' */
import { matchHash, parseMatchAddress } from '../address.js';
import { opponentIn } from '../net/own-matches.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { listCard, listRow, rowList } from '../ui/lists.js';
import { callOut, endCallOut } from '../ui/notices.js';
import { clockText, nameTag, nameText } from '../ui/words.js';

const TICK_MS = 500;

/** @param {OwnMatch} match */
export function timeLeftText({ status, ends, away = [], seat }) {
  const left = (ends ?? Infinity) - performance.now();
  const isAway = away.includes(seat);

  if (ends === null) return isAway ? 'No time limit.' : 'Open in another window.';
  if (status === 'open') return `Stays open for ${clockText(left)}.`;
  if (left <= 0) return 'You can lose it at any moment.';
  return `${clockText(left)} left to ${isAway ? 'return' : 'move'}.`;
}

/** @param {OwnMatch} match */
export const callText = (match) => `${nameText(opponentIn(match) ?? {})} is waiting for you.`;

/** @param {OwnMatch} match */
function turnText({ status, turn, seat }) {
  if (status === 'open') return 'not started';
  return turn !== null && (turn === seat ? 'your move' : 'their move');
}

/**
 * Its text is changed in place, since a redrawn row would lose a tap.
 * @type {(token: string, match?: OwnMatch) => HTMLElement}
 */
const countdown = (token, match) =>
  el('small', { 'data-countdown': token }, match ? timeLeftText(match) : '\xa0');

/** @param {App} app */
function drawCountdowns({ own }) {
  for (const element of document.querySelectorAll('[data-countdown]')) {
    const match = own.listed.get(element.getAttribute('data-countdown') ?? '');
    if (match) fill(element, timeLeftText(match));
  }
}

/** @type {(app: App, seat: Seat) => HTMLElement} */
function ownRow(app, { game, match: code, token }) {
  const match = app.own.listed.get(token);
  const opponent = match && opponentIn(match);
  const row = listRow(
    opponent ? nameTag(opponent) : match ? 'No opponent yet' : code,
    [app.titleOf(game), match ? turnText(match) : false],
    'Return',
    matchHash(code),
  );

  row.querySelector('.about')?.append(countdown(token, match));
  return row;
}

/** @param {App} app */
export function ownList(app) {
  const rows = rowList();
  const element = listCard('Your matches', rows);
  const draw = () => {
    element.hidden = app.own.seats.length === 0;
    drawCountdowns(app);
    fill(
      rows,
      app.own.seats.map((seat) => ownRow(app, seat)),
    );
  };

  element.classList.add('own');
  return { element, draw };
}

/** Calls the player, once for each match, when an opponent has come to a seat that they left. */
export class Caller {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Map<string, HTMLDialogElement | null>} The calls that stand, by token. */
    this.made = new Map();
    setInterval(() => drawCountdowns(app), TICK_MS);
  }

  /** The matches that call, other than the one on show. */
  get calls() {
    const shown = parseMatchAddress(location.hash)?.code;
    return this.app.own.calling.filter(({ match }) => match !== shown);
  }

  update() {
    const { calls, made } = this;

    for (const [token, dialog] of made) {
      if (calls.some((match) => match.token === token)) continue;
      made.delete(token);
      dialog?.close();
      endCallOut();
    }
    for (const match of calls.filter(({ token }) => !made.has(token))) {
      // A dialog would cover a board that is in play, so there the call is among the notes.
      made.set(match.token, this.app.match?.isInPlay ? null : this.openCall(match));
      callOut(callText(match));
    }
  }

  /** @param {OwnMatch} match */
  openCall(match) {
    const { app } = this;

    return openDialog(
      `Your ${app.titleOf(match.game)} match`,
      el('p', {}, callText(match)),
      countdown(match.token, match),
      button('Go to the match', () => app.go(matchHash(match.match)), { class: 'primary' }),
    );
  }
}
