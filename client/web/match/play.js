// A match that has begun: the board, and all that stands around it.
/** @import { App } from '../app.js' */
/** @import { Message } from '../types.js' */
/** @import { ClientMatch } from './client-match.js' */
import { gameNamed, narrate } from '../games/games.js';
import { el, fill } from '../ui/dom.js';
import { announce, complain, setTitle, toast } from '../ui/notices.js';
import { play } from '../ui/sound.js';
import { Voice, counted } from '../ui/words.js';
import { capital } from '../wording.js';
import { actionButtons, offers } from './actions.js';
import { ChatBox, MoveLog } from './feed.js';
import { playerCards } from './players.js';
import { Replay } from './replay.js';

const TICK_MS = 250;

export class PlayView {
  /**
   * @param {App} app
   * @param {ClientMatch} match
   */
  constructor(app, match) {
    this.app = app;
    this.match = match;
    this.game = gameNamed(match.state.game);
    this.voice = new Voice(match.players, match.state.seat);
    this.states = match.stream.states;
    /** Someone who comes to a finished match wants it from the start. */
    this.isVisit = Boolean(match.stream.over) && match.state.seat === null;
    this.ply = this.isVisit ? 0 : Infinity;
    this.isActing = false;
    this.lastTold = '';

    this.board = this.game.createBoard({
      seat: match.state.seat,
      players: match.players,
      voice: this.voice,
      act: (action) => this.act(action),
      query: (question) => this.query(question),
    });
    this.replay = new Replay((ply) => this.seek(ply));
    this.log = new MoveLog((ply) => match.stream.over && this.replay.jump(ply));
    this.chat = new ChatBox((text) => app.link.ask('chat', { text }));
    this.chat.element.hidden = this.isVisit;
    this.players = el('div', { class: 'players' });
    this.status = el('div', { class: 'status' });
    this.offers = el('div', { class: 'offers' });
    this.actions = el('div', { class: 'row even actions' });
    this.element = el(
      'div',
      { class: 'match' },
      this.players,
      this.status,
      el('div', { class: 'surface' }, this.board.surface),
      el(
        'div',
        { class: 'panel' },
        this.replay.element,
        this.board.controls,
        this.offers,
        this.actions,
      ),
      el('div', { class: 'feed' }, this.log.element, this.chat.element),
    );
    this.ticker = setInterval(
      () => this.states === match.stream.states && this.drawTimes(),
      TICK_MS,
    );
  }

  get state() {
    return this.states[Math.min(this.ply, this.states.length - 1)];
  }

  /** @param {string} action */
  async act(action) {
    if (this.isActing) return;
    this.isActing = true;
    this.draw();
    await this.app.link.ask('act', { action, ply: this.state.ply }).catch(complain);
    this.isActing = false;
    this.draw();
  }

  /**
   * Null unless it is about the position that is still on show.
   * @param {object} question
   */
  async query(question) {
    const past = this.match.stream.over && { match: this.match.code, ply: this.state.ply };
    const reply = await this.app.link.ask('query', { question, ...past }).catch(() => null);
    return reply?.ply === this.state.ply ? reply.answer : null;
  }

  /** @param {number} ply */
  seek(ply) {
    const isStep = ply === this.state.ply + 1;

    this.ply = ply;
    this.draw();
    if (isStep) this.tellMove(ply);
  }

  /** @param {number} ply */
  tellMove(ply) {
    const { text, sound } = narrate(this.game, this.states, ply, this.voice);
    announce(text);
    if (sound) play(sound);
  }

  /**
   * News, as it comes. Sounds and speech are for this alone, and not for a catch-up.
   * @param {Message} message
   */
  hear(message) {
    const { match, voice } = this;
    const isOthers = message.seat !== match.state.seat;

    if (message.type === 'state') {
      this.tellMove(message.ply);
    } else if (message.type === 'over') {
      play(message.winner !== null && message.winner === match.state.seat ? 'win' : 'end');
    } else if (message.type === 'presence' && isOthers) {
      announce(voice.say(message.present ? 'absence.back' : 'absence.away', message.seat));
    } else if (message.type === 'draw_declined' && isOthers) {
      toast(voice.say('offer.draw_declined', message.seat));
    } else if (
      (message.type === 'draw_offered' || message.type === 'rematch_offered') &&
      isOthers
    ) {
      announce(
        voice.say(message.type === 'draw_offered' ? 'offer.draw' : 'offer.rematch', message.seat),
      );
      play('chat');
    } else if (message.type === 'chat') {
      this.chat.point(message);
      play('chat');
    }
  }

  update() {
    const { match } = this;

    this.states = match.stream.states;
    this.log.update(this.states, (ply) => narrate(this.game, this.states, ply, this.voice));
    this.chat.update(match.chat);
    this.draw();
  }

  draw() {
    const { match, state } = this;

    if (!this.element.isConnected || this.states !== match.stream.states) return;
    this.board.show({
      states: this.states,
      state,
      legal: (!this.isActing && match.state.legal) || [],
      isOver: Boolean(match.stream.over),
    });
    this.replay.show(match.stream.over ? this.states.length - 1 : 0, state.ply);
    this.log.mark(state.ply);
    this.drawStatus();
    this.drawTimes();
    fill(this.actions, actionButtons(this.app, match));
  }

  drawTimes() {
    fill(this.players, playerCards(this.match, this.game, this.state));
    fill(this.offers, offers(this.app, this.match, this.voice));
  }

  /** @returns {[kind: string, headline: string, detail: string]} */
  describe() {
    const { match, state, voice } = this;
    const ending = match.stream.over;
    const last =
      state.ply > 0 ? narrate(this.game, this.states, state.ply, voice).text : this.game.goal;

    if (ending && state === this.states.at(-1))
      return ['over', voice.result(ending), voice.reason(ending)];
    if (ending) return ['past', 'Replay', last];
    if (match.state.legal) return ['yours', 'Your move', last];
    return ['theirs', state.turn === null ? 'The end' : `${voice.who(state.turn)} to move`, last];
  }

  drawStatus() {
    const [kind, headline, detail] = this.describe();
    const { ply } = this.state;
    const count = this.match.stream.over ? counted(ply, 'move') : `move ${ply + 1}`;

    this.status.dataset.kind = kind;
    fill(this.status, el('h1', {}, headline), el('small', {}, capital(count)), el('p', {}, detail));
    setTitle(
      kind === 'yours'
        ? '● Your move'
        : kind === 'over'
          ? headline
          : this.app.titleOf(this.match.state.game),
    );
    if (this.lastTold === `${kind} ${ply}`) return;
    this.lastTold = `${kind} ${ply}`;
    if (kind === 'over') announce(`${headline}. ${detail}`);
    if (kind === 'yours') {
      announce('Your move.');
      if (document.hidden || !this.match.players.some((player) => player.bot)) play('turn');
    }
  }

  close() {
    clearInterval(this.ticker);
    this.replay.pause();
  }
}
