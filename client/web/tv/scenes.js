// What the big screen shows, and for how long: the interlude, a live match, its result, a quick
// replay if the match had secrets, and the interlude again. The server chooses the match.
/** @import { Message } from '../types.js' */
/** @import { Tv } from './tv.js' */
import { gameNamed } from '../games/games.js';
import { ClientMatch } from '../match/client-match.js';
import { interlude } from './interlude.js';
import { Stage } from './stage.js';

const POLL_MS = 2000;
const INTERLUDE_MS = 10000;
const STALL_MS = 60000;
const RESULT_MS = 5000;
const REPLAY_MS = 20000;
const STEP_MIN_MS = 120;
const STEP_MAX_MS = 700;

const ignore = () => {}; // whatever failed is asked again, by the next poll or connection

export class Scenes {
  /** @param {Tv} tv */
  constructor(tv) {
    this.tv = tv;
    /** @type {ClientMatch | null} One that has stalled is still watched, behind the interlude. */
    this.match = null;
    /** @type {Stage | null} Null during the interlude. */
    this.stage = null;
    /** @type {Map<string, number>} The ply that each unfinished match was last shown at. */
    this.shownPlies = new Map();
    this.isEnding = false;
    this.mayWatch = true;
    this.polls = 0;
    this.pollTimer = 0;
    this.sceneTimer = 0;
  }

  connected() {
    if (this.match) this.watch(this.match);
    this.poll();
  }

  stop() {
    this.match = null;
    this.beginInterlude();
  }

  /** @type {(ms: number, next: () => void) => void} In place of whatever was to come next. */
  after(ms, next) {
    clearTimeout(this.sceneTimer);
    this.sceneTimer = setTimeout(next, ms);
  }

  beginInterlude() {
    this.setStage(null);
    if (this.isEnding) this.match = null;
    this.isEnding = this.mayWatch = false;
    this.polls = 0;
    this.after(INTERLUDE_MS, () => (this.mayWatch = true));
    this.poll();
  }

  async poll() {
    clearTimeout(this.pollTimer);
    if (this.stage || !this.tv.link.isUp) return;
    await this.lookAround().catch(ignore);
    clearTimeout(this.pollTimer);
    this.pollTimer = setTimeout(() => this.poll(), POLL_MS);
  }

  async lookAround() {
    const { tv, match } = this;
    const featured = await tv.link.ask('get_featured', { not: match?.code });

    if (featured.match && featured.match !== match?.code && this.mayWatch && !this.stage) {
      this.mayWatch = false;
      this.after(INTERLUDE_MS, () => (this.mayWatch = true)); // unless it is shown
      if (match) await tv.link.ask('leave').catch(ignore);
      await this.watch(new ClientMatch(featured.match));
    }
    if (this.stage) return;
    const element = await interlude(tv, featured.tournament, POLL_MS * this.polls++);
    if (!this.stage && tv.link.isUp) tv.show(element);
  }

  /** @param {ClientMatch} match */
  async watch(match) {
    const { link } = this.tv;

    this.match = match;
    try {
      await link.insist('watch', { match: match.code });
      await link.insist('ping', {}); // its pong marks the end of the catch-up
    } catch {
      if (link.isUp && this.match === match && !this.isEnding) this.stop();
    }
  }

  /** @param {Message} message */
  receive(message) {
    const { match } = this;
    if (!match) return;

    const changes = match.receive(message, performance.now());
    const { phase, ply } = match.state;
    if (changes.includes('gone')) return this.stop();
    if (match.isCatchingUp || this.isEnding || ply < 0) return;
    if (phase === 'over') return this.showResult(match);
    if (ply !== this.shownPlies.get(match.code)) {
      this.shownPlies.set(match.code, ply);
      this.after(STALL_MS, () => this.beginInterlude());
      if (!this.stage) this.setStage(new Stage(this.tv, match, false));
    }
    this.stage?.drawSoon();
  }

  /** @param {Stage | null} stage */
  setStage(stage) {
    this.stage?.close();
    this.stage = stage;
    if (stage) this.tv.show(stage.element);
    stage?.drawSoon();
  }

  /** @param {ClientMatch} match */
  showResult(match) {
    const hasSecrets = Boolean(gameNamed(match.state.game).publicBoards);

    this.isEnding = true;
    this.shownPlies.delete(match.code);
    if (this.stage) this.stage.drawSoon();
    else this.setStage(new Stage(this.tv, match, false));
    const logFetched = hasSecrets && this.watch(match);
    this.after(RESULT_MS, async () => {
      await logFetched;
      if (match !== this.match) return;
      if (!match.log || match.state.ply === 0) return this.beginInterlude();
      const stage = new Stage(this.tv, match, true);
      this.setStage(stage);
      this.replay(stage, 0);
    });
  }

  /** @type {(stage: Stage, ply: number) => void} */
  replay(stage, ply) {
    const last = stage.match.state.ply;
    const stepMs = Math.min(Math.max(REPLAY_MS / last, STEP_MIN_MS), STEP_MAX_MS);

    stage.ply = ply;
    stage.drawSoon();
    if (ply < last) this.after(stepMs, () => this.replay(stage, ply + 1));
    else this.after(RESULT_MS, () => this.beginInterlude());
  }
}
