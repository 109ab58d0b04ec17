// The lobby's quick way into a match with a person.
/** @import { App } from '../app.js' */
/** @import { GameInfo, ListedMatch } from '../types.js' */
import { matchHash } from '../address.js';
import { askForSeat } from '../net/seating.js';
import { button } from '../ui/controls.js';
import { openDialog } from '../ui/dialogs.js';
import { el } from '../ui/dom.js';
import { rowList } from '../ui/lists.js';
import { complain } from '../ui/notices.js';
import { PAGE_MAX, listedRow } from './matches.js';
import { unusualSettings } from './settings.js';

/** @type {(app: App, game: string) => Promise<ListedMatch[]>} */
async function openMatchesOf(app, game) {
  const found = [];

  for (let before; before !== null;) {
    const page = await app.link.ask('list_matches', { status: 'open', before, limit: PAGE_MAX });
    found.push(...page.matches);
    before = page.next;
  }
  return found.filter((match) => match.game === game);
}

/**
 * The server pairs people whatever a match's settings are, so it is left to do so only when all the
 * open matches are standard. Otherwise the player chooses.
 * @param {App} app
 * @param {GameInfo} info
 */
export async function playSomeone(app, { name: game, title }) {
  const open = await openMatchesOf(app, game);
  const own = open.find(({ match }) => app.own.seats.some((seat) => seat.match === match));
  /** @param {'create' | 'join'} type */
  const enter = (type) => askForSeat(app, type, { game });

  if (own) return app.go(matchHash(own.match));
  if (open.every(({ settings }) => unusualSettings(app, game, settings).length === 0))
    return enter('join');
  return openDialog(
    `Waiting to play ${title}`,
    el('p', {}, 'Check the settings before you join.'),
    rowList(open.map((match) => listedRow(app, match, 'open'))),
    el(
      'footer',
      { class: 'stack' },
      button('Open a standard match', () => enter('create').catch(complain), { class: 'primary' }),
    ),
  );
}
