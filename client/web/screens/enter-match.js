// Between a match's link and the match: getting in, or saying why not. A match with no free seat
// is watched, or replayed if it is over.
/** @import { App } from '../app.js' */
/** @import { Screen } from '../types.js' */
/** @import { Child } from '../ui/dom.js' */
import { tournamentHash } from '../address.js';
import { askForSeat } from '../net/seating.js';
import { Refusal, isRefusal } from '../net/session.js';
import { seats } from '../storage.js';
import { button } from '../ui/controls.js';
import { fill } from '../ui/dom.js';
import { markFresh } from '../ui/guards.js';
import { isolated, problemText } from '../ui/words.js';
import { explanation, placeholder } from './explanations.js';

/**
 * @param {App} app
 * @param {string} code
 * @param {boolean} onlyWatch
 * @returns {Screen}
 */
export function enterMatchScreen(app, code, onlyWatch) {
  const element = placeholder(`Opening match ${code}…`);
  const held = () => seats.on(app.server.id).filter((seat) => seat.match === code);
  const ownSeat = () => held().find((seat) => seat.name === app.identity?.name);
  const others = () => held().filter((seat) => !seat.over);
  const join = () => enter('join');
  const isOnShow = () => element.isConnected;

  /** @type {(type: string, fields?: {token?: string}) => Promise<void>} */
  async function enter(type, fields = {}) {
    try {
      if (type === 'join') await askForSeat(app, type, { match: code });
      else await app.link.insist(type, { match: code, ...fields }, isOnShow);
    } catch (error) {
      if (fields.token && isRefusal(error, 'not_found', 'unauthorized')) seats.forget(fields.token);
      if (error instanceof Refusal && error.answer?.tournament) toTournament();
      else if (isRefusal(error, 'match_full')) await enter('watch');
      else if (!isRefusal(error, 'offline')) explain(error);
    }
  }

  function toTournament() {
    if (!isOnShow()) return;
    history.replaceState(null, '', tournamentHash(code));
    app.route();
  }

  /** @type {(title: string, text: string, ...choices: (Child | Child[])[]) => void} */
  function draw(title, text, ...choices) {
    fill(element, explanation(app, title, text, ...choices));
    markFresh(element);
  }

  /** Without asking, a change of name would seat the player against themselves. */
  function askWhichPlayer() {
    draw(
      'You have a seat here',
      'This browser is in this match already, under another name.',
      others().map(({ name, token }) =>
        button(`Play on as ${isolated(name)}`, () => enter('resume', { token }), {
          class: 'primary',
        }),
      ),
      button(`Join as ${isolated(app.identity?.name ?? '')}`, join),
    );
  }

  /** @param {unknown} error */
  function explain(error) {
    if (isRefusal(error, 'not_found')) {
      draw(
        'No such match',
        `There is no match or tournament ${code} here. It was cancelled, or the code is mistyped.`,
      );
    } else {
      const retry = button('Try again', () => app.route(), { class: 'primary' });
      draw('That did not work', problemText(error), retry);
    }
  }

  return {
    element,
    async connected() {
      if (onlyWatch) return enter('watch');
      // The player may have taken a seat here on another device.
      if (app.identity?.recorded && !ownSeat()) await app.own.refresh(isOnShow);
      if (!isOnShow()) return;

      const own = ownSeat();
      if (own) enter('resume', { token: own.token });
      else if (others().length > 0) askWhichPlayer();
      else join();
    },
  };
}
