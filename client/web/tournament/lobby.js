// The lobby's list of tournaments, and making one.
/** @import { App } from '../app.js' */
import { tournamentHash } from '../address.js';
import { newSecret } from '../net/secret.js';
import { GameChooser } from '../screens/game-chooser.js';
import { button, checkField, field, labelledSegments, numberInput } from '../ui/controls.js';
import { openFormDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { listCard, listRow, rowList, showMoreButton } from '../ui/lists.js';
import { counted } from '../ui/words.js';
import { say } from '../wording.js';
import { formatName } from './words.js';

const FORMATS = ['round_robin', 'timed'];
const ROWS = 3;

/**
 * @typedef {{tournament: string, name: string, game: string, format: string, status: string,
 *   entrants: number}} Listed
 */

/** @param {App} app */
function openNewTournament(app) {
  const once = newSecret();
  const chooser = new GameChooser(app, app.games, (info) => info.tournament_settings);
  const name = el('input', { name: 'title', maxlength: 32, autocomplete: 'off' });
  const games = numberInput({ name: 'games', value: 1, min: 1, max: 100, required: true });
  const minutes = numberInput({ name: 'minutes', value: 30, min: 1, max: 1440, required: true });
  const noShow = numberInput({ name: 'no_show', value: 120, min: 1, max: 3600, required: true });
  const isPrivate = el('input', { name: 'private', type: 'checkbox' });
  const formatField = el('div', { class: 'field' });
  const lengthFields = el('div', { class: 'pair' });
  let format = '';

  /** @param {string} chosen */
  function choose(chosen) {
    const choices = FORMATS.map((value) => ({ value, label: formatName(value) }));

    format = chosen;
    fill(
      formatField,
      labelledSegments('Format', choices, format, choose),
      el('small', { class: 'preset-help' }, say(`tournament.${format}.help`)),
    );
    lengthFields.replaceChildren(
      ...(format === 'timed'
        ? [field('Minutes', minutes)]
        : [field('Matches a pair', games), field('No-show (s)', noShow)]),
    );
  }

  async function create() {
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
  }

  const fields = [
    formatField,
    lengthFields,
    chooser.element,
    field('Name (optional)', name),
    checkField('Private', isPrivate, 'It is not listed, nor shown on the big screen.'),
  ];

  choose(FORMATS[0]);
  openFormDialog('New tournament', fields, 'Create', create);
}

export class TournamentList {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.showsAll = false;
    this.rows = rowList();
    this.topRows = rowList();
    /** For the top of the lobby: a few that are not finished, the player's own first. */
    this.current = listCard('Tournaments now', this.topRows);
    this.more = showMoreButton(() => {
      this.showsAll = true;
      this.refresh().catch(() => {});
    });
    this.current.hidden = this.more.hidden = true;
    this.element = listCard(
      'Tournaments',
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

    return listRow(
      el('bdi', {}, name),
      [app.titleOf(game), formatName(format), counted(entrants, 'entrant'), stage],
      status === 'finished' ? 'Results' : this.isOwn(tournament) ? 'Return' : 'Open',
      tournamentHash(tournament),
    );
  }
}
