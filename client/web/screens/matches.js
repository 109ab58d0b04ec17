// A list of matches that grows a page at a time, for the lobby and the records.
/** @import { App } from '../app.js' */
/** @import { ListedMatch } from '../types.js' */
/** @import { Child } from '../ui/dom.js' */
import { button } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { complain } from '../ui/notices.js';
import { Voice, counted, nameTag } from '../ui/words.js';
import { say, settingLabel, settingValue, shortCause } from '../wording.js';

const PAGE = 8;

/**
 * @param {Child | Child[]} who
 * @param {(string | false)[]} details
 * @param {string} verb
 * @param {string} hash
 */
export const matchRow = (who, details, verb, hash) =>
  el(
    'li',
    {},
    el(
      'a',
      { href: hash, 'data-key': hash },
      el(
        'span',
        { class: 'about' },
        el('span', { class: 'who' }, who),
        el('small', {}, details.filter(Boolean).join(' · ')),
      ),
      el('span', { class: 'verb' }, verb),
    ),
  );

/**
 * @param {App} app
 * @param {ListedMatch} match
 * @param {string} status
 */
function listedRow(
  app,
  { match, game, settings, players, ply, winner = null, reason = '' },
  status,
) {
  const [first, second] = players.flatMap((player) => (player ? [nameTag(player)] : []));
  const who = [first ?? 'Two free seats', second && el('small', {}, 'vs'), second];
  const title = app.titleOf(game);

  if (status === 'open') {
    const unusual = app.games
      .find((info) => info.name === game)
      ?.settings.filter(({ name, default: usual }) => (settings[name] ?? null) !== usual)
      .map(({ name, kind }) =>
        kind === 'start'
          ? settingLabel(name)
          : `${settingLabel(name)}: ${settingValue(settings[name])}`,
      );
    return matchRow(who, [title, ...(unusual ?? [])], 'Join', `#${match}`);
  }
  const outcome =
    winner === null
      ? say('result.past_draw')
      : new Voice(players, null).say('result.past_win', winner);
  const result = status === 'finished' && `${outcome} (${shortCause(reason)})`;
  return matchRow(
    who,
    [title, result, counted(ply, 'move')],
    result ? 'Replay' : 'Watch',
    `#${match}/watch`,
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
    /** @type {string[]} Those that are shown elsewhere. */
    this.leftOut = [];
    this.rows = el('ul', { class: 'matches' });
    this.foot = el('div');
    this.element = el(
      'section',
      { class: 'card list', 'aria-label': title },
      el('h2', {}, title),
      this.rows,
      this.foot,
    );
  }

  /**
   * Without `before` it starts again, but keeps the older pages that were asked for.
   * @param {number} [before]
   */
  async load(before) {
    const { matches, next } = await this.app.link.ask('list_matches', {
      ...this.filter,
      before,
      limit: PAGE,
    });
    const joint = this.matches.findIndex(({ match }) => match === matches.at(-1)?.match);

    if (
      before === undefined &&
      this.filter.status === 'finished' &&
      this.matches.length > PAGE &&
      joint >= 0
    ) {
      this.matches.splice(0, joint + 1, ...matches);
    } else if (before === undefined || before === this.next) {
      this.matches = before === undefined ? matches : [...this.matches, ...matches];
      this.next = next;
    }
    this.draw();
  }

  draw() {
    const shown = this.matches.filter(({ match }) => !this.leftOut.includes(match));
    const more = () => this.load(this.next ?? undefined).catch(complain);

    fill(
      this.rows,
      shown.map((match) => listedRow(this.app, match, this.filter.status)),
    );
    fill(
      this.foot,
      shown.length === 0 && el('p', { class: 'muted' }, this.ifEmpty),
      this.next !== null && button('Show more', more, { class: 'quiet' }),
    );
  }
}
