// The page as a whole: who we are, the link, and which screen the address stands for.
//   #            the lobby          #CODE         our seat in that match, or else a free one
//   #/records    the standings      #CODE/watch   watching it, or its replay
/** @import { Identity } from './storage.js' */
/** @import { GameInfo, Message, Screen } from './types.js' */
/** @import { Refusal, Session } from './net/session.js' */
import { MatchScreen } from './match/screen.js';
import { claimName, sayHello, signIn } from './net/greeting.js';
import { Link } from './net/link.js';
import { drawBar } from './screens/bar.js';
import { enterMatchScreen, replacedScreen } from './screens/enter-match.js';
import { lobbyScreen } from './screens/lobby.js';
import { recordsScreen } from './screens/records.js';
import { WelcomeScreen } from './screens/welcome.js';
import { identities } from './storage.js';
import { closeDialogs } from './ui/controls.js';
import { byId } from './ui/dom.js';
import { clearToasts, setTitle } from './ui/notices.js';
import { unlockSound } from './ui/sound.js';
import { problemText } from './ui/words.js';

const HIDDEN_MS = 5000;

export class App {
  constructor() {
    this.link = new Link({
      up: () => this.onUp(),
      down: (cause) => this.showTrouble(`${problemText(cause)} Trying again…`),
      refused: (cause) => this.askWho(cause),
      receive: (message) => this.receive(message),
    });
    /** @type {Identity | null} */
    this.identity = null;
    this.server = { id: '', name: '' };
    /** @type {GameInfo[]} */
    this.games = [];
    /** @type {Screen | null} */
    this.screen = null;
    this.hiddenTimer = 0;
  }

  /** The match on show, if any. */
  get match() {
    return this.screen instanceof MatchScreen ? this.screen.match : null;
  }

  start() {
    const identity = identities.recall();

    addEventListener('hashchange', () => this.route());
    addEventListener('online', () => this.link.wake());
    addEventListener('pagehide', () => this.link.rest());
    addEventListener('pageshow', (event) => event.persisted && this.link.wake());
    addEventListener('click', unlockSound);
    addEventListener('keydown', unlockSound);
    document.addEventListener('visibilitychange', () => this.onVisibility());
    drawBar(this);
    if (identity) this.enter(identity);
    else this.askWho();
  }

  /** A browser has six connections to a server for all its tabs, so one with no seat lets go. */
  onVisibility() {
    clearTimeout(this.hiddenTimer);
    if (!document.hidden) return this.link.wake();
    this.hiddenTimer = setTimeout(() => {
      if (!this.match?.token) this.link.rest();
    }, HIDDEN_MS);
  }

  /**
   * @param {Identity} identity
   * @param {string} [proof] The key or code typed with a new name, or ''. Undefined on a return visit.
   */
  enter(identity, proof) {
    this.link.start(async (/** @type {Session} */ session) => {
      const welcome = await sayHello(session, identity);
      const server = welcome.server_id;
      let { name } = identity;

      if (identity.recorded) {
        name = await (proof === undefined
          ? signIn(session, server, name)
          : claimName(session, server, name, proof));
      }
      proof = undefined;
      this.games = (await session.ask('list_games')).games;
      this.server = { id: server, name: welcome.server_name };
      this.identity = { ...identity, name };
      identities.keep(this.identity);
    });
  }

  /** @param {Refusal} [cause] */
  askWho(cause) {
    const welcome = this.screen instanceof WelcomeScreen ? this.screen : new WelcomeScreen(this);

    this.link.stop();
    this.identity = null;
    this.showTrouble('');
    if (welcome !== this.screen) this.show(welcome);
    welcome.prompt(cause);
    return welcome;
  }

  onUp() {
    this.showTrouble('');
    if (!this.screen || this.screen instanceof WelcomeScreen) this.route();
    else this.screen.connected?.();
  }

  /** @param {string} text */
  showTrouble(text) {
    if (byId('offline').textContent !== text) byId('offline').textContent = text;
  }

  /**
   * A match's screen opens on `seated` or `watching`, whichever request led to it.
   * @param {Message} message
   */
  receive(message) {
    const shown = this.match;

    if (
      (message.type === 'seated' || message.type === 'watching') &&
      message.match !== shown?.code
    ) {
      const hash = `#${message.match}${message.type === 'watching' ? '/watch' : ''}`;
      const isThere = location.hash.toUpperCase().startsWith(`#${message.match}`);
      history[isThere ? 'replaceState' : 'pushState'](null, '', hash);
      this.show(new MatchScreen(this, message.match, shown));
    }
    if (shown && message.type === 'error' && message.code === 'replaced')
      this.show(replacedScreen(this));
    else this.screen?.receive?.(message);
  }

  /** @param {string} hash */
  go(hash) {
    history.pushState(null, '', hash || location.pathname);
    this.route();
  }

  route() {
    if (!this.identity) return;

    const [, code, watch] = /^#([a-z0-9]{1,16})(\/watch)?\/?$/i.exec(location.hash) ?? [];
    // The only way to leave a running match is to disconnect. The server keeps the seat.
    if (this.match) this.link.restart();
    if (code) this.show(enterMatchScreen(this, code.toUpperCase(), Boolean(watch)));
    else if (location.hash === '#/records') this.show(recordsScreen(this));
    else this.show(lobbyScreen(this));
    if (this.link.isUp) this.screen?.connected?.();
  }

  /** @param {Screen} screen */
  show(screen) {
    this.screen?.close?.();
    this.screen = screen;
    closeDialogs();
    clearToasts();
    setTitle();
    drawBar(this);
    byId('screen').replaceChildren(screen.element);
    byId('screen').focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {string} game */
  titleOf(game) {
    return this.games.find((info) => info.name === game)?.title ?? game;
  }
}
