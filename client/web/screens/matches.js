// A list of matches that grows a page at a time, for the lobby and the records.
/** @import { App } from '../app.js' */
/** @import { ListedMatch } from '../types.js' */
import { matchHash } from '../address.js';
import { el, fill } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { listCard, listRow, rowList, showMoreButton } from '../ui/lists.js';
import { complain } from '../ui/notices.js';
import { Voice, counted, nameTag } from '../ui/words.js';
import { say, shortCause } from '../wording.js';
import { unusualSettings } from './settings.js';

const PAGE = 8;
export const PAGE_MAX = 50;

/** @type {(app: App, match: ListedMatch) => boolean} */
const isRatedOnJoining = ({ identity }, { standard_rules: isStandard, players }) =>
  isStandard &&
  Boolean(identity?.recorded) &&
  players.every((player) => !player || player.recorded || player.level);

/**
 * @param {App} app
 * @param {ListedMatch} listed
 * @param {string} status
 */
export function listedRow(app, listed, status) {
  const { match, game, settings, players, ply, away = [], winner = null, reason = '' } = listed;
  const [first, second] = players.flatMap((player) => (player ? [nameTag(player)] : []));
  const isAbsent = status === 'open' && away.length > 0;
  const who = [
    first ?? 'Two free seats',
    second && el('small', {}, 'vs'),
    second,
    isAbsent && el('small', { class: 'absent' }, 'away'),
  ];
  const title = app.titleOf(game);

  if (status === 'open') {
    const rating = isRatedOnJoining(app, listed) ? 'rated' : 'not rated';
    const details = [title, rating, ...unusualSettings(app, game, settings)];
    return listRow(who, details, 'Join', matchHash(match));
  }
  const outcome =
    winner === null
      ? say('result.past_draw')
      : new Voice(players, null).say('result.past_win', winner);
  const result = status === 'finished' && `${outcome} (${shortCause(reason)})`;
  return listRow(
    who,
    [title, result, counted(ply, 'move')],
    result ? 'Replay' : 'Watch',
    matchHash(match, true),
  );
}

export class MatchList {
  /**
   * @param {App} app
   * @param {string} title
   * @param {string} ifEmpty
   * @param {{status: string, player?: string, notify?: boolean}} filter
   */
  constructor(app, title, ifEmpty, filter) {
    this.app = app;
    this.ifEmpty = ifEmpty;
    this.filter = filter;
    /** @type {ListedMatch[]} */
    this.matches = [];
    /** @type {number | null} */
    this.next = null;
    /** How far "Show more" has taken the list: its length then, and the `next` that it reached. */
    this.reach = { count: PAGE, next: Infinity };
    /** @type {string[]} Those that are shown elsewhere. */
    this.leftOut = [];
    this.rows = rowList();
    this.foot = el('div');
    this.element = listCard(title, this.rows, this.foot);
  }

  /** @type {(before: number | undefined, limit: number) => Promise<any>} */
  fetchPage(before, limit) {
    return this.app.link.ask('list_matches', { ...this.filter, before, limit });
  }

  /** Fetches it again from the top, and at least as far down as the player has taken it. */
  async refresh() {
    const matches = [];
    let next;

    do {
      const limit = Math.min(Math.max(this.reach.count - matches.length, PAGE), PAGE_MAX);
      const page = await this.fetchPage(next, limit);
      matches.push(...page.matches);
      next = page.next;
    } while (next !== null && next > this.reach.next);
    this.matches = matches;
    this.next = next;
    redrawInPlace(() => this.draw());
  }

  async showMore() {
    const before = this.next;
    const { matches, next } = await this.fetchPage(before ?? undefined, PAGE);

    this.reach = { count: this.matches.length + PAGE, next: next ?? 0 };
    if (before !== this.next) return this.refresh(); // it has changed meanwhile
    this.matches.push(...matches);
    this.next = next;
    redrawInPlace(() => this.draw());
  }

  draw() {
    const shown = this.matches.filter(({ match }) => !this.leftOut.includes(match));
    const more = () => this.showMore().catch(complain);

    fill(
      this.rows,
      shown.map((match) => listedRow(this.app, match, this.filter.status)),
    );
    fill(
      this.foot,
      shown.length === 0 && el('p', { class: 'muted' }, this.ifEmpty),
      this.next !== null && showMoreButton(more),
    );
  }
}
