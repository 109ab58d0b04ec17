// A match on the big screen. The players can see it, so it draws only what a watcher is told.
/** @import { BoardContext } from '../games/games.js' */
/** @import { ClientMatch } from '../match/client-match.js' */
/** @import { Tv } from './tv.js' */
import { gameNamed } from '../games/games.js';
import { playerCards } from '../match/players.js';
import { statusContent, statusOf } from '../match/status.js';
import { el, fill } from '../ui/dom.js';
import { Voice } from '../ui/words.js';
import { invitation } from './interlude.js';

const TICK_MS = 250;

export class Stage {
  /**
   * @param {Tv} tv
   * @param {ClientMatch} match
   * @param {boolean} isReplay Of its log, with everything shown.
   */
  constructor(tv, match, isReplay) {
    const { game: name } = match.state;

    this.tv = tv;
    this.match = match;
    this.isReplay = isReplay;
    this.game = gameNamed(name);
    this.voice = new Voice(match.players, null);
    /** The ply on show. Infinity follows the match. */
    this.ply = Infinity;
    this.isDrawDue = false;

    /** @type {BoardContext} */
    const context = {
      seat: null,
      players: match.players,
      voice: this.voice,
      aids: [],
      act: () => {},
      query: (question) => this.query(question),
    };
    const pair = !isReplay && this.game.publicBoards?.(context);
    this.boards = pair || [this.game.createBoard(context)];
    this.badge = el('b');
    this.players = el('div', { class: 'players' });
    this.status = el('div', { class: 'status' });
    this.element = el(
      'div',
      { class: pair ? 'stage twin' : 'stage', 'data-game': name },
      el(
        'p',
        { class: 'kicker' },
        this.badge,
        tv.titleOf(name),
        pair && el('small', {}, 'Where each fleet may be, by what both players know'),
      ),
      this.players,
      this.boards.map(({ surface }) => el('div', { class: 'surface' }, surface)),
      this.boards[0].summary,
      this.status,
      invitation(match.stream.start?.tournament),
    );
    this.ticker = setInterval(() => this.drawPlayers(), TICK_MS);
  }

  get state() {
    const { states } = this.match.stream;
    return states[Math.min(this.ply, states.length - 1)];
  }

  /** @param {object} question */
  async query(question) {
    const { match, state } = this;
    const past = match.stream.over && { match: match.code, ply: state.ply };
    const reply = await this.tv.link.insist('query', { question, ...past }).catch(() => null);

    return reply?.answer ?? null;
  }

  /** Once a frame, however fast two bots play. */
  drawSoon() {
    if (this.isDrawDue) return;
    this.isDrawDue = true;
    requestAnimationFrame(() => {
      this.isDrawDue = false;
      if (this.element.isConnected && this.state) this.draw();
    });
  }

  draw() {
    const { match, state } = this;
    const status = statusOf(match, state, this.game, this.voice);

    for (const board of this.boards)
      board.show({ states: match.stream.states, state, legal: [], waitText: '' });
    fill(this.badge, this.isReplay ? 'Revealed' : match.stream.over ? 'Result' : 'Live');
    this.status.dataset.kind = status.kind;
    fill(this.status, statusContent(status));
    this.drawPlayers();
  }

  drawPlayers() {
    if (this.state) fill(this.players, playerCards(this.match, this.game, this.state));
  }

  close() {
    clearInterval(this.ticker);
  }
}
