// Being in a match: keeping up with its stream across breaks, and showing the wait or the play.
/** @import { App } from '../app.js' */
/** @import { Message } from '../types.js' */
import { isRefusal } from '../net/session.js';
import { seats } from '../storage.js';
import { closeDialogs } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { markFresh } from '../ui/guards.js';
import { complain, setTitle, toast } from '../ui/notices.js';
import { isolated, problemText } from '../ui/words.js';
import { say } from '../wording.js';
import { PlayView } from './play.js';
import { ClientMatch } from './client-match.js';
import { waitingRoom } from './waiting.js';

const PROBE_EVERY_MS = 4000;

export class MatchScreen {
  /**
   * Its first message is `seated` or `watching`.
   * @param {App} app
   * @param {string} code
   * @param {ClientMatch | null} previous The match that this is a rematch of.
   */
  constructor(app, code, previous) {
    this.app = app;
    this.match = new ClientMatch(code);
    this.match.chat = previous?.chat ?? [];
    this.rival =
      previous && previous.state.seat !== null
        ? previous.players[1 - previous.state.seat].name
        : null;
    this.element = el('div', {}, el('p', { class: 'card narrow muted' }, `Opening match ${code}…`));
    /** @type {PlayView | null} */
    this.view = null;
    this.isWaiting = false;
    this.isRewound = false;
    this.isDrawDue = false;
    this.isClosed = false;
    this.hasAskedForLog = false;
    // A player must learn of a silent cut soon, also while it is the other's move.
    this.prober = setInterval(() => {
      const { isPlayer, isCatchingUp, state } = this.match;
      if (app.link.isUp && (isCatchingUp || (isPlayer && state.phase === 'playing')))
        app.link.wake();
    }, PROBE_EVERY_MS);
  }

  /** The link is back after a break. */
  connected() {
    const { code, token } = this.match;

    this.hasAskedForLog = false;
    this.app.link
      .ask(token ? 'resume' : 'watch', { match: code, token: token || undefined })
      .catch((error) => {
        if (isRefusal(error, 'not_found', 'unauthorized'))
          this.giveUp('That match is no longer on the server.');
        else if (!isRefusal(error, 'offline') && !this.isClosed) this.app.route();
      });
  }

  /** @param {string} [reason] */
  giveUp(reason) {
    seats.forget(this.match.token);
    if (this.isClosed) return;
    history.replaceState(null, '', location.pathname);
    this.app.route();
    if (reason) toast(reason);
  }

  /** @param {Message} message */
  receive(message) {
    const { match, app } = this;

    const wasCatchingUp = match.isCatchingUp;
    const changes = match.receive(message, performance.now());
    if (message.type === 'seated') {
      seats.keep({
        server: app.server.id,
        match: match.code,
        token: match.token,
        game: message.game,
        name: app.identity?.name ?? '',
        over: false,
      });
    }
    if (changes.includes('rewound')) this.isRewound = true;
    // The server answers a ping only after the catch-up, so the pong marks where that ends.
    if (changes.includes('entered')) app.link.ask('ping').catch(() => {});
    if (wasCatchingUp && !match.isCatchingUp) this.sendPendingMove();
    if (message.type === 'over') seats.markOver(match.code);
    if (changes.includes('broken')) toast('The server sent something unexpected. Reload the page.');
    if (message.match_gone)
      this.giveUp(
        message.code === 'not_found' ? 'The match was cancelled.' : problemText(message.message),
      );
    if (message.type === 'chat' && !this.view) toast(`${isolated(message.name)}: ${message.text}`);
    if (!match.isCatchingUp) this.view?.hear(message, changes);
    this.drawSoon();
  }

  /** @param {string} action */
  act(action) {
    if (this.match.pendingMove) return;
    this.match.pendingMove = { action, ply: this.match.state.ply };
    this.sendPendingMove();
    this.drawSoon();
  }

  /** A move outlasts a cut, and is sent again. Its `ply` keeps it from being played twice. */
  async sendPendingMove() {
    const { match } = this;
    const move = match.pendingMove;

    if (!move || match.isCatchingUp) return;
    try {
      await this.app.link.ask('act', move);
    } catch (error) {
      if (isRefusal(error, 'offline')) return;
      if (match.pendingMove === move) match.pendingMove = null;
      complain(error);
      this.drawSoon();
    }
  }

  /** @param {HTMLElement} content */
  replaceContent(content) {
    closeDialogs();
    this.element.replaceChildren(content);
    markFresh(this.element);
  }

  /** Once for all the messages that came together. */
  drawSoon() {
    if (this.isDrawDue) return;
    this.isDrawDue = true;
    queueMicrotask(() => {
      this.isDrawDue = false;
      if (!this.isClosed && !this.match.isCatchingUp) this.draw();
    });
  }

  draw() {
    const { match, app } = this;

    if (this.isRewound) {
      this.view?.close();
      this.view = null;
      this.isRewound = this.isWaiting = false;
      toast(say('link.rewound', { value: Math.max(match.state.ply, 0) }));
    }
    document.body.dataset.game = match.state.game;
    if (match.stream.states.length > 0) {
      if (!this.view) {
        this.view = new PlayView(app, match, (action) => this.act(action));
        this.replaceContent(this.view.element);
      }
      this.view.update();
    } else if (!match.stream.start && !this.isWaiting) {
      this.isWaiting = true;
      setTitle('Waiting');
      this.replaceContent(
        waitingRoom(app, match, this.rival, () =>
          app.link.ask('leave').then(() => this.giveUp(), complain),
        ),
      );
    }
    // The log shows what was hidden, and is what the replay and the download are made of.
    if (match.stream.over && !match.log && !this.hasAskedForLog) {
      this.hasAskedForLog = true;
      app.link.ask('watch', { match: match.code }).catch(() => {});
    }
  }

  close() {
    this.isClosed = true;
    clearInterval(this.prober);
    this.view?.close();
  }
}
