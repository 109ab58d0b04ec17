// A tournament's standings and cross table. Both show only a part of a large one at a time.
/** @import { Child } from '../ui/dom.js' */
/** @import { Pairing, Standing, Tournament } from './words.js' */
import { matchHash } from '../address.js';
import { button, field } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { listRow, rowList, showMoreButton } from '../ui/lists.js';
import { nameTag, nameText } from '../ui/words.js';
import { say, shortCause } from '../wording.js';
import { pointsText, tieBreakName } from './words.js';

const PAGE = 20;

/** @type {(pairing: Pairing, entrant: number) => number} */
const pointsIn = ({ winner = null, entrants }, entrant) =>
  winner === null ? 0.5 : Number(entrants[winner] === entrant);

/** @type {(pairing: Pairing, entrant: number) => string} */
const outcomeOf = (pairing, entrant) =>
  pairing.status === 'finished'
    ? `${['lost', 'drew', 'won'][2 * pointsIn(pairing, entrant)]} (${shortCause(pairing.reason ?? '')})`
    : 'being played';

/**
 * That entrant's matches, newest first.
 * @type {(standings: Standing[], pairings: Pairing[], entrant: number) => HTMLElement}
 */
export function pairingList(standings, pairings, entrant) {
  const rows = pairings
    .filter(({ entrants }) => entrants.includes(entrant))
    .map((pairing) => {
      const { match, entrants, status } = pairing;
      const other = standings.find(
        (row) => row.entrant === entrants[1 - entrants.indexOf(entrant)],
      );
      const who = [el('small', {}, 'vs'), other ? nameTag(other) : 'someone who left'];
      const verb = status === 'finished' ? 'Replay' : 'Watch';
      return listRow(who, [outcomeOf(pairing, entrant)], verb, match && matchHash(match, true));
    });
  return rowList(rows.reverse());
}

/** @param {Tournament} tournament */
const tieBreakNote = ({ tie_breaks: names }) =>
  el(
    'p',
    { class: 'muted' },
    'A win is 1 point, and a draw ½. Ties are broken in this order. ',
    names.map((name) => `${tieBreakName(name)}: ${say(`tie_break.${name}.help`)}. `),
  );

export class StandingsTable {
  /** @param {(entrant: number) => void} pick */
  constructor(pick) {
    this.pick = pick;
    this.length = PAGE;
    this.head = el('thead');
    this.body = el('tbody');
    this.foot = el('div');
    this.element = el(
      'div',
      { class: 'records' },
      el('table', { 'aria-label': 'Standings' }, this.head, this.body),
      this.foot,
    );
    this.redraw = () => {};
  }

  /** @type {(tournament: Tournament, row: Standing) => HTMLElement} */
  row({ status, you }, row) {
    const { entrant, rank, wins, draws, losses, points, tie_breaks: tieBreaks, state } = row;
    const isOwn = entrant === you?.entrant;
    const notes = [isOwn && 'you', (status !== 'finished' || state === 'withdrawn') && state];

    return el(
      'tr',
      { 'data-own': isOwn },
      el('td', {}, status === 'open' ? '' : String(rank)),
      el(
        'th',
        { class: 'player', scope: 'row' },
        button(
          [nameTag(row), el('small', {}, notes.filter(Boolean).join(' · '))],
          () => this.pick(entrant),
          { class: 'link', 'data-key': `entrant ${entrant}` },
        ),
      ),
      el('td', {}, `${wins}–${draws}–${losses}`),
      el('td', {}, el('b', {}, pointsText(points))),
      tieBreaks.map((value) => el('td', { class: 'wide-only' }, String(value))),
    );
  }

  /** @param {Tournament} tournament */
  draw(tournament) {
    const { standings, you, tie_breaks: names } = tournament;
    const showMore = () => {
      this.length += 2 * PAGE;
      this.redraw();
    };

    this.redraw = () => this.draw(tournament);
    this.head.hidden = standings.length === 0;
    fill(
      this.head,
      el(
        'tr',
        {},
        el('th', {}, '#'),
        el('th', { class: 'player' }, 'Player'),
        el('th', {}, el('abbr', { title: 'Won, drawn and lost' }, 'W–D–L')),
        el('th', {}, 'Points'),
        names.map((name) => el('th', { class: 'wide-only' }, tieBreakName(name))),
      ),
    );
    fill(
      this.body,
      standings
        .filter(({ entrant }, index) => index < this.length || entrant === you?.entrant)
        .map((row) => this.row(tournament, row)),
    );
    fill(
      this.foot,
      standings.length === 0 && el('p', { class: 'muted' }, 'Nobody has entered yet.'),
      standings.length > this.length && showMoreButton(showMore),
      tieBreakNote(tournament),
    );
  }
}

export class CrossTable {
  constructor() {
    /** @type {Standing[]} */
    this.standings = [];
    /** @type {Pairing[]} */
    this.pairings = [];
    this.own = 0;
    this.pickers = ['rows', 'columns'].map((name) =>
      el('select', { name, onchange: () => this.redraw() }),
    );
    this.ranges = el(
      'div',
      { class: 'pair' },
      field('Rows', this.pickers[0]),
      field('Columns', this.pickers[1]),
    );
    this.head = el('thead');
    this.body = el('tbody');
    this.element = el(
      'div',
      { class: 'cross' },
      this.ranges,
      el(
        'div',
        { class: 'scroller', role: 'region', 'aria-label': 'Cross table', tabindex: 0 },
        el('table', {}, this.head, this.body),
      ),
      el(
        'p',
        { class: 'muted' },
        'Each cell has the row’s points against the column, and opens the match. ● is being played.',
      ),
    );
  }

  /** @type {(tournament: Tournament, pairings: Pairing[]) => void} */
  draw({ standings, you }, pairings) {
    Object.assign(this, { standings, pairings, own: you?.entrant });
    this.ranges.hidden = standings.length <= PAGE;
    for (const picker of this.pickers) {
      for (let first = PAGE * picker.length; first < standings.length; first += PAGE)
        picker.append(el('option', { value: first }, `${first + 1} to ${first + PAGE}`));
    }
    this.redraw();
  }

  redraw() {
    const [rows, columns] = this.pickers.map(({ value }) =>
      [...this.standings.entries()].slice(Number(value), Number(value) + PAGE),
    );

    fill(
      this.head,
      el(
        'tr',
        {},
        el('th', {}, 'Player'),
        columns.map(([index, other]) => el('th', { title: nameText(other) }, String(index + 1))),
      ),
    );
    fill(
      this.body,
      rows.map(([index, row]) => {
        const played = this.pairings.filter(({ entrants }) => entrants.includes(row.entrant));
        return el(
          'tr',
          { 'data-own': row.entrant === this.own },
          el('th', { scope: 'row' }, el('div', {}, el('small', {}, `${index + 1}`), nameTag(row))),
          columns.map(([, other]) =>
            other === row
              ? el('td', { class: 'self' })
              : el('td', {}, this.cell(row, other, played)),
          ),
        );
      }),
    );
  }

  /** @type {(row: Standing, other: Standing, played: Pairing[]) => Child} */
  cell(row, other, played) {
    /** @param {Pairing} pairing */
    const isTheirs = ({ entrants }) => entrants.includes(other.entrant);
    const met = played.filter(isTheirs);
    if (met.length === 0) return null;

    const finished = met.filter(({ status }) => status === 'finished');
    const points = finished.reduce((sum, pairing) => sum + pointsIn(pairing, row.entrant), 0);
    const score = finished.length > 0 ? pointsText(points) : '';
    const text = finished.length < met.length ? `${score}●` : score;
    const title = `${nameText(row)} against ${nameText(other)}`;
    const label = `${text} ${title}: ${met.map((one) => outcomeOf(one, row.entrant)).join(', ')}`;
    const attributes = { 'aria-label': label, title: label };
    const open = () =>
      openDialog(title, pairingList(this.standings, this.pairings.filter(isTheirs), row.entrant));

    return met.length === 1 && met[0].match
      ? el('a', { href: matchHash(met[0].match, true), ...attributes }, text)
      : button(text, open, { class: 'link', ...attributes });
  }
}
