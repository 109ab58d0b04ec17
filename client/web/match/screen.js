// Being in a match: keeping up with its stream across breaks, and showing the wait or the play.
/** @import { App } from '../app.js' */
/** @import { Message } from '../types.js' */
import { isRefusal } from '../net/session.js';
import { seats } from '../storage.js';
import { el } from '../ui/dom.js';
import { complain, setTitle, toast } from '../ui/notices.js';
import { isolated } from '../ui/words.js';
import { PlayView } from './play.js';
import { Table } from './table.js';
import { waitingRoom } from './waiting.js';

export class MatchScreen {
  /**
   * Its first message is `seated` or `watching`.
   * @param {App} app
   * @param {string} code
   * @param {Table | null} previous The match that this is a rematch of.
   */
  constructor(app, code, previous) {
    this.app = app;
    this.table = new Table(code);
    this.table.chat = previous?.chat ?? [];
    this.rival =
      previous && previous.seat !== null ? previous.players[1 - previous.seat].name : null;
    this.element = el('div', {}, el('p', { class: 'card narrow muted' }, `Opening match ${code}…`));
    /** @type {PlayView | null} */
    this.view = null;
    this.isWaiting = false;
    this.catchUps = 0;
    this.isDrawDue = false;
    this.isClosed = false;
    this.hasAskedForLog = false;
  }

  /** The link is back after a break. */
  connected() {
    const { code, token } = this.table;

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
    seats.forget(this.table.token);
    if (this.isClosed) return;
    history.replaceState(null, '', location.pathname);
    this.app.route();
    if (reason) toast(reason);
  }

  /** @param {Message} message */
  receive(message) {
    const { table, app } = this;

    table.receive(message);
    if (message.type === 'seated') {
      const { code: match, token, game } = table;
      seats.keep({
        server: app.server.id,
        match,
        token,
        game,
        name: app.identity?.name ?? '',
        over: false,
      });
    }
    if (message.type === 'seated' || message.type === 'watching') this.catchUp();
    else if (message.type === 'over') seats.markOver(table.code);
    else if (message.type === 'error' && message.match_gone)
      this.giveUp('The match was cancelled.');
    else if (message.type === 'chat' && !this.view)
      toast(`${isolated(message.name)}: ${message.text}`);

    if (this.catchUps === 0) this.view?.hear(message);
    this.drawSoon();
  }

  /** A request waits for the old moves to be sent, so its answer marks where the news begins. */
  async catchUp() {
    this.catchUps++;
    const isWhole = await this.app.link.ask('ping').then(
      () => true,
      (error) => !isRefusal(error, 'offline'),
    );
    this.catchUps--;
    if (isWhole) this.drawSoon();
  }

  /** Once for all the messages that came together. */
  drawSoon() {
    if (this.isDrawDue) return;
    this.isDrawDue = true;
    queueMicrotask(() => {
      this.isDrawDue = false;
      if (!this.isClosed && this.catchUps === 0) this.draw();
    });
  }

  draw() {
    const { table, app } = this;

    this.element.dataset.game = table.game;
    if (table.states.length > 0) {
      if (!this.view) {
        this.view = new PlayView(app, table);
        this.element.replaceChildren(this.view.element);
      }
      this.view.update();
    } else if (!table.start && !this.isWaiting) {
      this.isWaiting = true;
      setTitle('Waiting');
      this.element.replaceChildren(
        waitingRoom(app, table, this.rival, () =>
          app.link.ask('leave').then(() => this.giveUp(), complain),
        ),
      );
    }
    // The log shows what was hidden, and is what the replay and the download are made of.
    if (table.ending && !table.isLog && !this.hasAskedForLog) {
      this.hasAskedForLog = true;
      app.link.ask('watch', { match: table.code }).catch(() => {});
    }
  }

  close() {
    this.isClosed = true;
    this.view?.close();
  }
}
