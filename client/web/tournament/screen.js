// A tournament's page: what comes next for the player, the organizer's buttons, and the results.
/** @import { App } from '../app.js' */
/** @import { Screen } from '../types.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Followed } from './follower.js' */
/** @import { Tournament } from './words.js' */
import { matchHash } from '../address.js';
import { linkField } from '../match/waiting.js';
import { newSecret } from '../net/secret.js';
import { explanation, placeholder } from '../screens/explanations.js';
import { levelPicker } from '../screens/new-match.js';
import { settingsSummary } from '../screens/settings.js';
import { isLinkLocal, shareLink } from '../site.js';
import { button, field, segments } from '../ui/controls.js';
import { confirmFirst, dialogButton, openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { redrawInPlace } from '../ui/guards.js';
import { complain, setTitle } from '../ui/notices.js';
import { qrCode } from '../ui/qr.js';
import { nameText, problemText } from '../ui/words.js';
import { say } from '../wording.js';
import { forfeitText } from './notes.js';
import { CrossTable, StandingsTable, pairingList } from './tables.js';
import {
  formatText,
  noShowText,
  outlookText,
  pointsText,
  progressText,
  tieBreakName,
} from './words.js';

const TICK_MS = 500;
const PRIMARY = { class: 'primary' };

/** @param {string} code */
const invitation = (code) => [
  !isLinkLocal() && qrCode(shareLink(matchHash(code)), 'The link as a QR code'),
  el('p', { class: 'code' }, code),
  linkField(code, 'The tournament’s link'),
];

/** @implements {Screen} */
export class TournamentScreen {
  /**
   * @param {App} app
   * @param {string} code
   */
  constructor(app, code) {
    this.app = app;
    this.code = code;
    this.follower = app.follower;
    this.ticker = 0;
    this.showsCrossTable = false;
    this.standings = new StandingsTable((entrant) => this.openEntrant(entrant));
    this.crossTable = new CrossTable();
    this.heading = el('div');
    this.progress = el('p', { class: 'progress' });
    this.outlook = el('p', { role: 'status' });
    this.forfeit = el('p', { class: 'problem' });
    this.entryRow = el('div', { class: 'row even' });
    this.entry = el(
      'section',
      { class: 'card stack', 'aria-label': 'Your entry' },
      this.outlook,
      this.forfeit,
      this.entryRow,
    );
    this.organizer = el('section', { class: 'card stack', 'aria-label': 'Organizer' });
    this.invitation = el('section', { class: 'card stack waiting', 'aria-label': 'Invitation' });
    this.tabs = el('div');
    this.content = el(
      'div',
      { class: 'page tournament' },
      el('div', { class: 'about' }, this.heading, this.progress),
      el('div', { class: 'stack' }, this.entry, this.organizer),
      el(
        'div',
        { class: 'stack' },
        this.invitation,
        el(
          'section',
          { class: 'card list', 'aria-label': 'Results' },
          this.tabs,
          this.standings.element,
          this.crossTable.element,
        ),
      ),
    );
    this.element = placeholder(`Opening ${code}…`);
  }

  get followed() {
    return this.follower.followed.get(this.code);
  }

  get isRemoved() {
    return this.follower.entryIn(this.code)?.isRemoved;
  }

  /** What shows the server that this is the organizer, or the host. */
  get authority() {
    const token = this.follower.organizerToken(this.code);
    return token ? { token } : this.app.host.key && { host_key: this.app.host.key };
  }

  open() {
    this.follower.shown = this.code;
    this.follower.claim(this.code);
    this.ticker = setInterval(() => this.drawTimes(), TICK_MS);
    this.tournamentChanged();
  }

  connected() {
    this.follower.refreshSoon();
  }

  close() {
    this.follower.shown = '';
    clearInterval(this.ticker);
  }

  tournamentChanged() {
    const { app, followed } = this;
    const problem = this.follower.problems.get(this.code);

    if (problem) {
      fill(this.element, explanation(app, 'No such tournament', problemText(problem)));
    } else if (followed) {
      redrawInPlace(() => this.draw(followed));
    }
  }

  /** @param {Followed} followed */
  draw({ tournament, pairings }) {
    const { app, code, showsCrossTable } = this;
    const { name, game, settings, status, you } = tournament;
    const terms = [app.titleOf(game), formatText(tournament), settingsSummary(app, game, settings)];
    const tabs = [
      { value: false, label: 'Standings' },
      { value: true, label: 'Cross table' },
    ];
    const switchTab = (/** @type {boolean} */ value) => {
      this.showsCrossTable = value;
      this.tournamentChanged();
    };

    if (!this.content.parentNode) this.element.replaceChildren(this.content);
    if (!this.heading.hasChildNodes()) setTitle(name);
    fill(this.heading, el('h1', {}, el('bdi', {}, name)), el('small', {}, terms.join(' · ')));
    this.entry.hidden = status === 'finished' && !you;
    if (this.isRemoved) fill(this.outlook, say('tournament.removed'));
    else if (you) fill(this.outlook, outlookText(tournament, pairings, Boolean(this.authority)));
    else fill(this.outlook, this.pitch(tournament));
    fill(this.entryRow, this.entryButtons(tournament));
    fill(this.organizer, this.organizerPanel(tournament));
    fill(this.invitation, status === 'open' && invitation(code));
    fill(this.tabs, segments('Results', tabs, showsCrossTable, switchTab));
    this.standings.element.hidden = showsCrossTable;
    this.crossTable.element.hidden = !showsCrossTable;
    if (showsCrossTable) this.crossTable.draw(tournament, pairings);
    else this.standings.draw(tournament);
    this.drawTimes();
  }

  drawTimes() {
    const { followed } = this;
    if (!followed) return;

    const { tournament, at } = followed;
    const { ms_left: ms } = tournament;
    fill(this.progress, progressText(tournament, ms === null ? null : at + ms - performance.now()));
    fill(this.forfeit, forfeitText(followed));
  }

  /** @param {Tournament} tournament */
  pitch({ format, status, no_show_seconds: noShow }) {
    const late = status === 'running' ? ' It has started, but you can still enter.' : '';
    const warning = format === 'round_robin' ? ` ${noShowText(noShow)}` : '';

    return `${say(`tournament.${format}.help`)}${warning}${late}`;
  }

  /** @type {(tournament: Tournament) => Child[]} */
  entryButtons({ status, closing, you }) {
    const { app, code, follower } = this;
    const enter = () => follower.enter(code).catch(complain);
    /** @param {'pause_entry' | 'withdraw_entry'} type */
    const stepBack = (type) => () => follower.stepBack(code, type).catch(complain);
    const askToWithdraw = () =>
      confirmFirst(
        'Withdraw?',
        'Your results stay. In a round robin that you have begun, you forfeit the other matches.',
        'Withdraw',
        stepBack('withdraw_entry'),
      );
    const invite = button('Invite', () =>
      openDialog('Invite', el('div', { class: 'stack waiting' }, invitation(code))),
    );
    const state = you?.state;

    if (state === 'playing') return [button('Go to your match', enter, PRIMARY)];
    if (status === 'finished' || closing || this.isRemoved)
      return [button('To the lobby', () => app.go(''))];
    return [
      !you && button('Enter', enter, PRIMARY),
      (state === 'paused' || state === 'withdrawn') && button('Come back', enter, PRIMARY),
      (state === 'ready' || state === 'away') && button('Pause', stepBack('pause_entry')),
      you && state !== 'withdrawn' && state !== 'done' && button('Withdraw', askToWithdraw),
      status === 'running' && invite,
    ];
  }

  /** @type {(type: string, fields?: object) => Promise<unknown>} */
  organize(type, fields) {
    return this.app.link
      .ask(type, { tournament: this.code, ...this.authority, ...fields })
      .then(() => this.follower.refreshSoon(), complain);
  }

  /** @type {(tournament: Tournament) => Child[]} */
  organizerPanel({ status, closing, game, standings }) {
    const info = this.app.infoOf(game);
    const addComputer = () => {
      if (!info) return;
      const level = levelPicker(info);
      const add = () => this.organize('add_entrant', { level: level.value, once: newSecret() });
      openDialog('Add the computer', field('Level', level), dialogButton('Add', add, PRIMARY));
    };
    const askToEnd = () =>
      confirmFirst(
        'End the tournament?',
        'Nobody is paired again. Matches that have begun are played out, and count.',
        'End it',
        () => this.organize('finish_tournament'),
      );

    if (!this.authority || status === 'finished' || closing) return [];
    return [
      el('small', {}, 'You are the organizer. To remove an entrant, tap their name.'),
      el(
        'div',
        { class: 'row even' },
        status === 'open' &&
          button('Start', () => this.organize('start_tournament'), {
            ...PRIMARY,
            disabled: standings.length < 2,
          }),
        Boolean(info?.levels.length) && button('Add the computer', addComputer),
        button(status === 'open' ? 'Call it off' : 'End early', askToEnd, { class: 'warning' }),
      ),
    ];
  }

  /** @param {number} entrant */
  openEntrant(entrant) {
    const { tournament, pairings = [] } = this.followed ?? {};
    const row = tournament?.standings.find((other) => other.entrant === entrant);
    if (!tournament || !row) return;

    const facts = [
      ['Points', pointsText(row.points)],
      ...tournament.tie_breaks.map((name, at) => [tieBreakName(name), `${row.tie_breaks[at]}`]),
    ];
    const askToRemove = () =>
      confirmFirst(
        `Remove ${nameText(row)}?`,
        'They lose any match that they are playing, and cannot come back.',
        'Remove',
        () => this.organize('remove_entrant', { entrant }),
      );

    openDialog(
      nameText(row),
      el(
        'dl',
        {},
        facts.flatMap(([label, value]) => [el('dt', {}, label), el('dd', {}, value)]),
      ),
      pairingList(tournament.standings, pairings, entrant),
      this.authority &&
        tournament.status !== 'finished' &&
        dialogButton('Remove from the tournament', askToRemove, { class: 'warning' }),
    );
  }
}
