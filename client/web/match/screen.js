// Being in a match: keeping up with its stream across breaks, and showing the wait or the play.
/** @import { App } from '../app.js' */
/** @import { Message } from '../types.js' */
import { matchHash } from '../address.js';
import { Coach } from '../learn/coach.js';
import { isRefusal } from '../net/session.js';
import { goneScreen, placeholder } from '../screens/explanations.js';
import { seatRequest, seats } from '../storage.js';
import { closeDialogs } from '../ui/dialogs.js';
import { markFresh } from '../ui/guards.js';
import { callOut, complain, setTitle, toast } from '../ui/notices.js';
import { nameText, problemText } from '../ui/words.js';
import { say } from '../wording.js';
import { ClientMatch } from './client-match.js';
import { Outbox } from './outbox.js';
import { PlayView } from './play.js';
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
    this.previous = previous;
    this.outbox = new Outbox(app.link, this.match, () => this.drawSoon());
    this.element = placeholder(`Opening match ${code}…`);
    /** @type {PlayView | null} */
    this.view = null;
    this.coach = new Coach(app, this.match, () => this.drawSoon());
    this.isWaiting = false;
    this.isRewound = false;
    this.isViewStale = false;
    /** Whether the player has yet to be told that a tournament has paired them. */
    this.isCallDue = false;
    this.isDrawDue = false;
    this.isClosed = false;
    this.hasAskedForLog = false;
    // A player must learn of a silent cut soon, also while it is the other's move.
    this.prober = setInterval(() => {
      if (app.link.isUp && (this.match.isCatchingUp || this.match.isInPlay)) app.link.wake();
    }, PROBE_EVERY_MS);
  }

  get rematchOf() {
    return seats.find(this.match.token)?.rematchOf;
  }

  /**
   * For what the screen needs even from a busy server.
   * @type {(type: string, fields: object) => Promise<Message>}
   */
  insist(type, fields) {
    return this.app.link.insist(type, fields, () => !this.isClosed);
  }

  /** The link is back after a break. */
  connected() {
    const { code, token } = this.match;

    this.hasAskedForLog = false;
    this.insist(token ? 'resume' : 'watch', { match: code, token: token || undefined }).catch(
      (error) => {
        if (isRefusal(error, 'not_found', 'unauthorized'))
          this.giveUp('That match is no longer on the server.');
        else if (!isRefusal(error, 'offline') && !this.isClosed) this.app.route();
      },
    );
    this.coach.job.resume();
    this.view?.review.job.resume();
  }

  /**
   * @param {string} reason
   * @param {boolean} [keepsSeat] The host may yet mend the match.
   */
  giveUp(reason, keepsSeat) {
    const earlier = this.rematchOf?.match;
    const isChallenge = this.isWaiting && seats.find(this.match.token)?.challenged;
    const title = earlier ? 'No rematch' : isChallenge ? 'No match' : 'The match is gone';

    if (!keepsSeat) seats.forget(this.match.token);
    if (this.isClosed) return;
    history.replaceState(null, '', location.pathname);
    this.app.show(goneScreen(this.app, title, reason, earlier));
  }

  /** Whoever withdraws a rematch goes back to the match before it. */
  async leave() {
    const earlier = this.rematchOf?.match;

    await this.app.link.ask('leave');
    seats.forget(this.match.token);
    if (this.isClosed) return;
    history.replaceState(null, '', earlier ? matchHash(earlier) : location.pathname);
    this.app.route();
  }

  /** A rematch remembers where it came from, and keeps the chat so far. */
  keepSeat() {
    const { app, match, previous } = this;
    const { code, token, state } = match;
    const known = seats.find(token);
    const { rematchOf, challenged } = known ?? seatRequest.recall() ?? {};

    match.isMuted = known?.muted ?? Boolean(rematchOf && previous?.isMuted);
    seats.keep({
      server: app.server.id,
      match: code,
      token,
      game: state.game,
      name: app.identity?.name ?? '',
      over: false,
      waiting: state.phase === 'waiting',
      rematchOf,
      challenged,
      muted: match.isMuted || undefined,
    });
    if (previous && !previous.tournament && !this.isCallDue)
      match.receive({ type: 'chat_history', lines: previous.state.chat }, 0);
    this.previous = null;
  }

  /** @param {Message} message */
  receive(message) {
    const { match } = this;

    const wasCatchingUp = match.isCatchingUp;
    const changes = match.receive(message, performance.now());
    if (message.type === 'seated' && message.tournament)
      this.isCallDue ||= this.app.follower.entryIn(message.tournament)?.seen !== match.code;
    if (message.type === 'seated' || (match.isPlayer && changes.includes('started')))
      this.keepSeat();
    if (changes.includes('rewound')) this.isRewound = true;
    if (changes.includes('renamed')) this.isViewStale = true;
    // The server answers a ping only after the catch-up, so the pong marks where that ends.
    if (changes.includes('entered')) this.insist('ping', {}).catch(() => {});
    if (wasCatchingUp && !match.isCatchingUp) {
      this.sendPendingMove();
      this.outbox.send();
    }
    if (message.type === 'over') seats.markOver(match.code);
    if (changes.includes('broken')) toast('The server sent something unexpected. Reload the page.');
    if (message.match_gone) this.giveUp(problemText(message.message), message.code !== 'not_found');
    if (message.type === 'chat' && !this.view && !match.isMuted)
      toast(`${nameText(/** @type {any} */ (message))}: ${message.text}`);
    this.coach.receive(message);
    this.view?.review.job.receive(message);
    if (!match.isCatchingUp && !this.coach.isTakingBack) this.view?.hear(message, changes);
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
      if (!this.isClosed && !this.match.isCatchingUp && !this.coach.isTakingBack) this.draw();
    });
  }

  draw() {
    const { match, app } = this;

    if (this.isRewound || this.isViewStale) {
      this.view?.close();
      this.view = null;
      this.isViewStale = false;
    }
    if (this.isRewound) {
      this.isRewound = this.isWaiting = false;
      toast(say('link.rewound', { value: Math.max(match.state.ply, 0) }));
    }
    document.body.dataset.game = match.state.game;
    if (match.stream.states.length > 0) {
      if (!this.view) {
        this.view = new PlayView(app, match, (action) => this.act(action), this.outbox, this.coach);
        this.replaceContent(this.view.element);
      }
      this.view.update();
      if (this.isCallDue && match.opponent)
        callOut(say('tournament.paired', { name: nameText(match.opponent) }));
      else if (this.isWaiting && match.opponent && !match.opponent.level)
        callOut(`${nameText(match.opponent)} is here.`);
      this.isWaiting = this.isCallDue = false;
    } else if (!match.stream.start && !this.isWaiting) {
      this.isWaiting = true;
      setTitle('Waiting');
      this.replaceContent(
        waitingRoom(app, match, seats.find(match.token) ?? {}, () => this.leave().catch(complain)),
      );
    }
    // The log shows what was hidden, and is what the replay and the download are made of.
    if (match.stream.over && !match.log && match.isCurrent && !this.hasAskedForLog) {
      this.hasAskedForLog = true;
      this.insist('watch', { match: match.code }).catch(() => {});
    }
  }

  close() {
    this.isClosed = this.outbox.isClosed = true;
    clearInterval(this.prober);
    this.view?.close();
  }
}
