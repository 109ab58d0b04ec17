// Hints and taking back, for a player who faces the server's computer.
/** @import { App } from '../app.js' */
/** @import { ClientMatch } from '../match/client-match.js' */
/** @import { Message } from '../types.js' */
import { gameNamed } from '../games/games.js';
import { iconButton } from '../ui/controls.js';
import { confirmFirst } from '../ui/dialogs.js';
import { el } from '../ui/dom.js';
import { speak, complain, toast } from '../ui/notices.js';
import { say } from '../wording.js';
import { adviceText } from './advice.js';
import { fork } from './fork.js';
import { Job } from './job.js';

export class Coach {
  /**
   * @param {App} app
   * @param {ClientMatch} match
   * @param {() => void} redraw
   */
  constructor(app, match, redraw) {
    this.app = app;
    this.match = match;
    this.redraw = redraw;
    this.isAided = false;
    /** Taking back resigns the old match, which must not be shown as a result. */
    this.isTakingBack = false;
    /** @type {Message | null} */
    this.hint = null;
    this.hintPly = -1;
    this.job = new Job(
      app.link,
      (hint) => {
        this.hint = hint;
        speak(`Hint: ${this.actionText(hint.action)}: ${hint.reason}.`);
      },
      (cause) => {
        complain(cause);
        redraw();
      },
    );
    this.hintButton = iconButton('bulb', 'Hint', () => this.askForHint());
    this.backButton = iconButton('undo', 'Take back', () => this.askToTakeBack());
    this.element = el('div', { class: 'coach' }, this.hintButton, this.backButton);
  }

  get isAtStake() {
    const { stream, players, state } = this.match;
    return state.phase === 'playing' && stream.start?.rated && players[state.seat ?? 0].recorded;
  }

  /** The hint's move, while it is for the position that the player has to answer. */
  get advice() {
    const { phase, ply } = this.match.state;
    return phase === 'playing' && this.hint?.ply === ply ? this.hint.action : undefined;
  }

  /** The ply of the player's last move, or -1. */
  get lastChoice() {
    const { stream, state } = this.match;
    return stream.states
      .slice(0, -1)
      .map(({ turn }) => turn)
      .lastIndexOf(state.seat);
  }

  /** @param {string} action */
  actionText(action) {
    return gameNamed(this.match.state.game).actionText(action);
  }

  /** What the status says in place of the last moves, if anything. */
  lines() {
    if (this.job.isRunning) return ['Looking for a good move…'];
    if (!this.advice) return null;
    return [adviceText('Hint', this.actionText(this.advice), this.hint?.reason)];
  }

  /** @param {Message} message Any, once the match has had it. */
  receive(message) {
    const { phase, ply } = this.match.state;

    if (message.type === 'aided') {
      this.isAided = true;
      toast(say('aid.noted'));
    }
    if (phase !== 'playing' || ply !== this.hintPly) this.job.cancel();
    this.job.receive(message);
  }

  draw() {
    const { players, state, pendingMove } = this.match;

    this.element.hidden =
      state.seat === null || !players[1 - state.seat].level || Boolean(this.match.tournament);
    this.hintButton.disabled = !state.legal || Boolean(pendingMove);
    this.backButton.disabled = this.lastChoice < 0;
  }

  askForHint() {
    const start = () => {
      this.hintPly = this.match.state.ply;
      this.job.start('get_hint');
      this.redraw();
    };

    if (this.job.isRunning || this.advice) return;
    if (this.isAtStake && !this.isAided)
      confirmFirst('Take a hint?', say('aid.hint_first'), 'Show the hint', start);
    else start();
  }

  async askToTakeBack() {
    if (!this.isAtStake) return this.takeBack();
    confirmFirst('Take back?', say('aid.take_back_first'), 'Resign and take back', () =>
      this.takeBack(),
    );
  }

  async takeBack() {
    this.isTakingBack = true;
    await fork(this.app, this.match, { ply: this.lastChoice, seat: this.match.state.seat ?? 0 });
    this.isTakingBack = false;
    this.redraw();
  }
}
