// A match that has begun: the board, and all that stands around it. It fills the window and never
// scrolls, and each part keeps its place and size from the first move to the replay.
/** @import { App } from '../app.js' */
/** @import { Coach } from '../learn/coach.js' */
/** @import { Message } from '../types.js' */
/** @import { ClientMatch } from './client-match.js' */
/** @import { Change } from './match-state.js' */
/** @import { Outbox } from './outbox.js' */
import { tournamentHash } from '../address.js';
import { gameNamed, narrate } from '../games/games.js';
import { Review } from '../learn/review.js';
import { replayPly, seats } from '../storage.js';
import { WayBack } from '../tournament/notes.js';
import { button, iconButton } from '../ui/controls.js';
import { closeDialogs } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { isForBoard, markFresh } from '../ui/guards.js';
import { speak, callOut, setTitle, toast } from '../ui/notices.js';
import { playSound } from '../ui/sound.js';
import { Voice } from '../ui/words.js';
import { afterButtons } from './after.js';
import { Feed } from './feed.js';
import { openMenu } from './menu.js';
import { Notes } from './notes.js';
import { playerCards } from './players.js';
import { Replay } from './replay.js';
import { statusContent, statusOf } from './status.js';

const TICK_MS = 250;

export class PlayView {
  /**
   * @param {App} app
   * @param {ClientMatch} match
   * @param {(action: string) => void} act
   * @param {Outbox} outbox
   * @param {Coach} coach
   */
  constructor(app, match, act, outbox, coach) {
    const { seat, game, phase } = match.state;
    /** Someone who comes to a finished match wants it from the start. */
    const isVisit = phase === 'over' && seat === null;

    this.app = app;
    this.match = match;
    this.outbox = outbox;
    this.coach = coach;
    this.game = gameNamed(game);
    this.voice = new Voice(match.players, seat);
    this.states = match.stream.states;
    /** The ply on show. Infinity follows the match. */
    this.ply =
      phase === 'over' ? (replayPly.recall(match.code) ?? (isVisit ? 0 : Infinity)) : Infinity;
    this.lastTold = '';
    /** @type {boolean | null} Whether the rows under the board are the replay's. */
    this.hasReplayRows = null;

    this.board = this.game.createBoard({
      seat,
      players: match.players,
      voice: this.voice,
      act,
      query: (question) => this.query(question),
    });
    this.review = new Review(app, match, () => this.draw());
    this.replay = new Replay((ply) => this.seek(ply), this.review.graph);
    this.afterRow = el('div', { class: 'tools after' });
    this.feed = new Feed(
      (ply) => match.stream.over && this.replay.jump(ply),
      (text) => outbox.add(text),
    );
    this.feed.chat.element.hidden = isVisit;
    this.wayBack = new WayBack();
    this.notes = new Notes(app, match, this.voice, this.feed, this.wayBack);
    this.players = el('div', { class: 'players' });
    this.status = el('div', { class: 'status' });
    this.panel = el('div', { class: 'panel' });
    this.element = this.layOut();

    this.ticker = setInterval(() => this.drawTimes(), TICK_MS);
    this.keyListener = (/** @type {KeyboardEvent} */ event) =>
      isForBoard(event) && this.board.onKey?.(event);
    addEventListener('keydown', this.keyListener);
    document.body.classList.add('in-match');
  }

  layOut() {
    const { app, match, notes } = this;

    return el(
      'div',
      { class: 'match' },
      el(
        'div',
        { class: 'top' },
        button(el('img', { src: 'icon.svg', alt: '', width: 30, height: 30 }), () => app.go(''), {
          class: 'square quiet',
          'aria-label': 'highwave: the lobby',
        }),
        this.players,
        iconButton('menu', 'Menu', () =>
          openMenu(
            app,
            match,
            () => notes.open(),
            () => this.switchMute(),
            this.board.switches?.(),
          ),
        ),
      ),
      el('div', { class: 'news' }, notes.element, this.coach.element, this.feed.button),
      this.status,
      el('div', { class: 'surface' }, this.board.surface),
      this.panel,
      this.feed.element,
    );
  }

  get state() {
    return this.states[Math.min(this.ply, this.states.length - 1)];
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

  switchMute() {
    const { match } = this;
    const seat = seats.find(match.token);

    match.isMuted = !match.isMuted;
    if (seat) seats.keep({ ...seat, muted: match.isMuted });
    this.feed.setUnread(null);
    this.feed.chat.clear();
    this.update();
    toast(`Your opponent’s chat is ${match.isMuted ? 'hidden' : 'shown again'}.`);
  }

  /** @param {number} ply */
  seek(ply) {
    const isStep = ply === this.state.ply + 1;

    this.ply = ply;
    replayPly.keep(this.match.code, ply);
    this.draw();
    if (isStep) this.tellMove(ply);
  }

  /** @param {number} ply */
  tellMove(ply) {
    const { text, sound } = narrate(this.game, this.match.stream.states, ply, this.voice);
    speak(text);
    if (sound) playSound(sound);
  }

  /**
   * Sounds and speech for news as it comes, which a catch-up does not get.
   * @param {Message} message
   * @param {Change[]} changes
   */
  hear(message, changes) {
    const { seat } = this.match.state;
    const line = /** @type {any} */ (message);
    /** @param {string} key */
    const sentence = (key) => this.voice.say(key, message.seat);

    if (changes.includes('moved')) this.tellMove(message.ply);
    if (changes.includes('ended'))
      playSound(seat !== null && message.winner === seat ? 'win' : 'end');
    if (message.type === 'chat' && changes.includes('chat') && this.match.isHeard(line)) {
      this.feed.setUnread(line);
      playSound('chat');
    }
    if (changes.includes('rematch_started')) callOut('The rematch has started.');
    if (message.seat === seat && changes.includes('stall_warning')) callOut('Move soon, or lose.');
    if (message.seat === seat) return;
    if (changes.includes('presence'))
      speak(sentence(message.present ? 'absence.back' : 'absence.away'));
    if (changes.some((change) => /_(declined|withdrawn)$/.test(change)))
      toast(sentence(`offer.${message.type}`));
    if (changes.includes('draw_offered') || changes.includes('rematch_offered')) {
      speak(sentence(changes.includes('draw_offered') ? 'offer.draw' : 'offer.rematch'));
      playSound('chat');
    }
  }

  update() {
    this.states = this.match.stream.states;
    this.feed.log.update(this.states, (ply) => narrate(this.game, this.states, ply, this.voice));
    this.feed.chat.update(
      this.match.state.chat.filter((line) => this.match.isHeard(line)),
      this.outbox.lines,
    );
    this.draw();
  }

  draw() {
    const { match, state } = this;

    if (this.states !== match.stream.states) return; // update() is about to be called
    this.drawPanel();
    this.board.show({
      states: this.states,
      state,
      legal: (!match.pendingMove && match.state.legal) || [],
      waitText: match.pendingMove ? 'Your move is on its way.' : 'Wait for your opponent’s move.',
      advice: this.coach.advice ?? this.review.adviceAt(state.ply),
    });
    this.coach.draw();
    if (match.stream.over) this.drawAfter();
    this.replay.show(this.states.length - 1, state.ply);
    this.feed.mark(state.ply);
    this.drawStatus();
    this.drawTimes();
  }

  drawAfter() {
    const { afterRow, element, review } = this;
    const before = afterRow.textContent;

    if (review.isOpen !== element.hasAttribute('data-reviewing')) markFresh(element);
    element.toggleAttribute('data-reviewing', review.isOpen);
    if (review.isOpen) review.drawGraph();
    fill(afterRow, this.replay.buttons, afterButtons(this));
    if (afterRow.textContent !== before) [...afterRow.children].slice(1).forEach(markFresh);
  }

  /** The two rows of controls. They change once, when the match ends. */
  drawPanel() {
    const { app, match, board, replay } = this;
    const isOver = match.state.phase === 'over';
    if (isOver === this.hasReplayRows) return;

    const { tournament } = match;
    const back = tournament
      ? button('Tournament', () => app.go(tournamentHash(tournament)))
      : button('Lobby', () => app.go(''));
    const [upper, lower] = isOver
      ? [replay.timeline, this.afterRow]
      : match.isPlayer
        ? [board.prompt, board.tools]
        : [
            el('p', { class: 'hint' }, 'Both seats are taken. You are watching.'),
            el('div', { class: 'tools' }, back),
          ];

    if (isOver && match.isPlayer && tournament) this.wayBack.start(app, tournament);
    this.hasReplayRows = isOver;
    this.panel.replaceChildren();
    fill(this.panel, board.summary, el('div', { class: 'upper' }, board.viewSwitch, upper), lower);
    markFresh(this.panel);
    closeDialogs(); // they would cover the result, and offer what can no longer be done
  }

  drawTimes() {
    fill(this.players, playerCards(this.match, this.game, this.state));
    this.notes.draw();
  }

  drawStatus() {
    const { match, state } = this;
    const status = statusOf(match, state, this.game, this.voice);
    const opinion = this.review.isOpen && this.review.statusAt(state.ply, this.game, this.voice);

    if (opinion) Object.assign(status, opinion, { kind: 'review' });
    status.lines = this.coach.lines() ?? status.lines;
    const { kind, headline, lines } = status;
    const titles = { yours: '● Your move', over: headline };

    this.status.dataset.kind = kind;
    fill(this.status, statusContent(status));
    setTitle(
      kind === 'yours' || kind === 'over' ? titles[kind] : this.app.titleOf(match.state.game),
    );
    if (this.lastTold === `${kind} ${state.ply}`) return;
    this.lastTold = `${kind} ${state.ply}`;
    if (kind === 'over') speak(`${headline}. ${lines.at(-1)}`);
    if (kind === 'yours') {
      speak('Your move.');
      if (document.hidden || !match.players.some((player) => player.bot)) playSound('turn');
    }
  }

  close() {
    clearInterval(this.ticker);
    this.wayBack.cancel();
    this.replay.pause();
    this.review.job.cancel();
    removeEventListener('keydown', this.keyListener);
    document.body.classList.remove('in-match');
  }
}
