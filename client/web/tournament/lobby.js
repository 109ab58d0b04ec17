// The lobby's list of tournaments, and making one.
/** @import { App } from '../app.js' */
import { tournamentHash } from '../address.js';
import { newSecret } from '../net/secret.js';
import { GameChooser } from '../screens/game-chooser.js';
import { matchRow } from '../screens/matches.js';
import { button, checkField, field, form, openDialog, segments } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { counted, problemText } from '../ui/words.js';
import { say } from '../wording.js';
import { formatName } from './words.js';

const FORMATS = ['round_robin', 'timed'];
const ROWS = 3;

/**
 * @typedef {{tournament: string, name: string, game: string, format: string, status: string,
 *   entrants: number}} Listed
 */

/** @type {(name: string, value: number, min: number, max: number) => HTMLInputElement} */
const numberInput = (name, value, min, max) =>
  el('input', { name, type: 'number', inputmode: 'numeric', required: true, value, min, max });

/** @param {App} app */
function openNewTournament(app) {
  const once = newSecret();
  const chooser = new GameChooser(app, app.games, (info) => info.tournament_settings);
  const name = el('input', { name: 'title', maxlength: 32, autocomplete: 'off' });
  const games = numberInput('games', 1, 1, 100);
  const minutes = numberInput('minutes', 30, 1, 1440);
  const noShow = numberInput('no_show', 120, 1, 3600);
  const isPrivate = el('input', { name: 'private', type: 'checkbox' });
  const formatField = el('div', { class: 'field' });
  const lengthFields = el('div', { class: 'pair' });
  const problem = el('p', { class: 'problem', role: 'alert' });
  let format = '';

  /** @param {string} chosen */
  function choose(chosen) {
    const choices = FORMATS.map((value) => ({ value, label: formatName(value) }));

    format = chosen;
    fill(
      formatField,
      el('span', {}, 'Format'),
      segments('Format', choices, format, choose),
      el('small', { class: 'preset-help' }, say(`tournament.${format}.help`)),
    );
    lengthFields.replaceChildren(
      ...(format === 'timed'
        ? [field('Minutes', minutes)]
        : [field('Matches a pair', games), field('No-show (s)', noShow)]),
    );
  }

  async function create() {
    try {
      const { tournament, token } = await app.link.ask('create_tournament', {
        ...(await chooser.read()),
        format,
        ...(format === 'timed'
          ? { minutes: minutes.valueAsNumber }
          : { games: games.valueAsNumber, no_show_seconds: noShow.valueAsNumber }),
        name: name.value.trim() || undefined,
        private: isPrivate.checked,
        once,
      });
      app.follower.keep(tournament, { organizer: token });
      app.go(tournamentHash(tournament));
    } catch (error) {
      problem.textContent = problemText(error);
    }
  }

  choose(FORMATS[0]);
  openDialog(
    'New tournament',
    form(
      create,
      { class: 'stack' },
      formatField,
      lengthFields,
      chooser.element,
      field('Name (optional)', name),
      checkField('Private', isPrivate, 'It is not listed, nor shown on the big screen.'),
      el('footer', { class: 'stack' }, problem, el('button', { class: 'primary' }, 'Create')),
    ),
  );
}

export class TournamentList {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.showsAll = false;
    this.rows = el('ul', { class: 'matches' });
    this.topRows = el('ul', { class: 'matches' });
    /** For the top of the lobby: a few that are not finished, the player's own first. */
    this.current = el(
      'section',
      { class: 'card list', 'aria-label': 'Tournaments now', hidden: true },
      el('h2', {}, 'Tournaments now'),
      this.topRows,
    );
    this.more = button(
      'Show more',
      () => {
        this.showsAll = true;
        this.refresh().catch(() => {});
      },
      { class: 'quiet', hidden: true },
    );
    this.element = el(
      'section',
      { class: 'card list', 'aria-label': 'Tournaments' },
      el('h2', {}, 'Tournaments'),
      this.rows,
      this.more,
      button('New tournament', () => openNewTournament(app), { class: 'quiet' }),
    );
  }

  /**
   * The server lists only the public ones.
   * @type {(listed: Listed[]) => Promise<Listed[]>}
   */
  async ownUnlisted(listed) {
    const { follower, link } = this.app;
    const found = [];

    for (const { tournament, isOver, token, organizer } of follower.entries) {
      if (isOver || !(token || organizer) || listed.some((one) => one.tournament === tournament))
        continue;
      /** @type {any} */
      const answer = await link.ask('get_tournament', { tournament, limit: 1 }).catch(() => null);
      if (answer) found.push({ ...answer, entrants: answer.standings.length });
      if (answer?.status === 'finished') follower.keep(tournament, { isOver: true });
    }
    return found;
  }

  async refresh() {
    /** @type {Listed[]} */
    const listed = (await this.app.link.ask('list_tournaments', { notify: true })).tournaments;
    const all = [...(await this.ownUnlisted(listed)), ...listed];
    const top = all
      .filter(({ status }) => status !== 'finished')
      .sort((a, b) => Number(this.isOwn(b.tournament)) - Number(this.isOwn(a.tournament)))
      .slice(0, ROWS);
    const rest = all.filter((one) => !top.includes(one));

    redrawInPlace(() => {
      this.current.hidden = top.length === 0;
      this.more.hidden = this.showsAll || rest.length <= ROWS;
      fill(
        this.topRows,
        top.map((one) => this.row(one)),
      );
      fill(
        this.rows,
        rest.slice(0, this.showsAll ? Infinity : ROWS).map((one) => this.row(one)),
      );
    });
  }

  /** @param {string} code */
  isOwn(code) {
    const { follower } = this.app;
    return Boolean(follower.entryIn(code)?.token || follower.organizerToken(code));
  }

  /** @param {Listed} listed */
  row({ tournament, name, game, format, status, entrants }) {
    const { app } = this;
    const stage = { open: 'not started', running: 'under way' }[status] ?? status;

    return matchRow(
      el('bdi', {}, name),
      [app.titleOf(game), formatName(format), counted(entrants, 'entrant'), stage],
      status === 'finished' ? 'Results' : this.isOwn(tournament) ? 'Return' : 'Open',
      tournamentHash(tournament),
    );
  }
}
