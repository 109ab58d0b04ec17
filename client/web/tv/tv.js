// The big screen, at #tv: a page of its own, with no player and nothing to tap. This file keeps it
// connected, and scenes.js decides what it shows.
/** @import { GameInfo, Message } from '../types.js' */
/** @import { Refusal } from '../net/session.js' */
import { isTvHash } from '../address.js';
import { sayHello } from '../net/greeting.js';
import { Link } from '../net/link.js';
import { isRemoval } from '../net/session.js';
import { setPublicUrl } from '../site.js';
import { identities, preferences } from '../storage.js';
import { field, form, problemLine } from '../ui/controls.js';
import { byId, el } from '../ui/dom.js';
import { setTitle, showAnnouncement, showLinkTrouble } from '../ui/notices.js';
import { problemText } from '../ui/words.js';
import { say } from '../wording.js';
import { Scenes } from './scenes.js';

const NAME = 'big screen';

/** Only a page from localhost or over HTTPS has a wake lock. Hiding the page releases it. */
function keepAwake() {
  // eslint-disable-next-line no-restricted-properties
  if (!document.hidden) navigator.wakeLock?.request('screen').catch(() => {});
}

export class Tv {
  constructor() {
    this.link = new Link({
      up: () => {
        showLinkTrouble('');
        this.scenes.connected();
      },
      closed: () => {},
      down: () => showLinkTrouble(say('link.down')),
      refused: (cause) => this.stop(cause),
      receive: (message) => this.receive(message),
    });
    this.serverName = '';
    /** @type {GameInfo[]} */
    this.games = [];
    this.scenes = new Scenes(this);
    this.hasAsked = false;
  }

  start() {
    document.documentElement.classList.add('tv');
    setTitle('Big screen');
    addEventListener('hashchange', () => isTvHash(location.hash) || location.reload());
    addEventListener('online', () => this.link.wake());
    document.addEventListener('visibilitychange', keepAwake);
    keepAwake();
    this.connect(preferences.get('tv.password', '') || identities.recall()?.password);
  }

  /** @param {string | undefined} password */
  connect(password) {
    this.link.start(async (session) => {
      const welcome = await sayHello(session, { name: NAME, recorded: false, password });

      if (this.hasAsked) preferences.set('tv.password', password ?? '');
      setPublicUrl(welcome.public_url);
      this.serverName = welcome.server_name;
      this.games = (await session.ask('list_games')).games;
    });
  }

  /** @param {Message} message */
  receive(message) {
    if (message.type === 'announcement') showAnnouncement(message.text);
    else if (isRemoval(message)) this.stop({ code: message.code, message: message.message });
    else this.scenes.receive(message);
  }

  /** @param {Pick<Refusal, 'code' | 'message'>} cause */
  stop({ code, message }) {
    this.link.stop();
    this.scenes.stop();
    showLinkTrouble('');
    if (code === 'needs_password') this.askPassword(this.hasAsked ? problemText(message) : '');
    else this.show(el('h1', { class: 'tv-message' }, problemText(message)));
  }

  /** @param {string} problem */
  askPassword(problem) {
    const input = el('input', { name: 'password', type: 'password', autocomplete: 'off' });

    this.hasAsked = true;
    this.show(
      form(
        () => this.connect(input.value),
        { class: 'card stack tv-message' },
        el('h1', {}, 'The big screen'),
        field('The server’s password', input, 'This browser remembers it.'),
        problemLine(problem),
        el('button', { class: 'primary' }, 'Continue'),
      ),
    );
    input.focus();
  }

  /** @param {HTMLElement} element */
  show(element) {
    if (!element.isConnected) byId('screen').replaceChildren(element);
  }

  /** @param {string} game */
  titleOf(game) {
    return this.games.find((info) => info.name === game)?.title ?? game;
  }
}
