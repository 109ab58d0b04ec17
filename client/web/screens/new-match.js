// Setting up a match. The fields come from what the server says of the game.
/** @import { App } from '../app.js' */
/** @import { GameInfo, Setting } from '../types.js' */
import { gameNamed } from '../games/games.js';
import { askForSeat } from '../net/seating.js';
import { isRefusal } from '../net/session.js';
import { preferences } from '../storage.js';
import { checkField, field, form, openDialog, segments } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { readJsonFile } from '../ui/files.js';
import { problemText } from '../ui/words.js';
import { capital, settingLabel, spaced } from '../wording.js';
import { ratingOutlook } from './settings.js';

/** @typedef {'anyone' | 'friend' | 'computer'} Opponent */

const OPPONENT_HELP = {
  anyone: 'The match is listed in the lobby.',
  friend: 'Only someone with its link or code can join or watch.',
  computer: '',
};

/** @param {string} game */
export const lastLevel = (game) => preferences.get(`${game}.level`, 'easy');

/**
 * Remembers the level that was last chosen for each game.
 * @param {Pick<GameInfo, 'name' | 'levels'>} info
 * @param {string} [first] The level to begin on.
 */
export function levelPicker({ name, levels }, first = lastLevel(name)) {
  const picker = el(
    'select',
    { name: 'level', 'aria-label': 'Level' },
    levels.map((level) =>
      el('option', { value: level, selected: level === first }, capital(spaced(level))),
    ),
  );

  picker.addEventListener('change', () => preferences.set(`${name}.level`, picker.value));
  return picker;
}

/**
 * A field, and a way to read it. Undefined leaves the setting to the server.
 * @param {string} game
 * @param {Setting} setting
 * @returns {{element: HTMLElement, read: () => unknown, isUsual: () => boolean}}
 */
function settingField(game, { name, kind, min, max, default: usual, help }) {
  if (kind === 'switch') {
    const box = el('input', { name, type: 'checkbox', checked: usual });
    return {
      element: checkField(settingLabel(name), box, help),
      read: () => box.checked,
      isUsual: () => box.checked === usual,
    };
  }
  if (kind === 'start') {
    // Emptied first, since choosing the same file again would otherwise keep its old version.
    const chooser = el('input', { name, type: 'file', onclick: () => (chooser.value = '') });
    return {
      element: field(settingLabel(name), chooser, help),
      read: () =>
        chooser.files?.[0] && readJsonFile(chooser.files[0], gameNamed(game).startProblem),
      isUsual: () => !chooser.value,
    };
  }
  const input = el('input', {
    name,
    type: 'number',
    inputmode: 'numeric',
    min,
    max,
    value: usual,
    placeholder: usual,
  });
  return {
    element: field(settingLabel(name), input, help),
    read: () => (input.value ? input.valueAsNumber : undefined),
    isUsual: () => !input.value || input.valueAsNumber === usual,
  };
}

/**
 * @param {App} app
 * @param {GameInfo} info
 * @param {Opponent} opponent
 */
export function openNewMatch(app, info, opponent) {
  const fields = info.settings.map((setting) => ({
    name: setting.name,
    isClock: setting.clock,
    ...settingField(info.name, setting),
  }));
  const level = levelPicker(info);
  const levelField = field('Level', level);
  const choices = el('div', { class: 'stack' });
  const problem = el('p', { class: 'problem', role: 'alert' });
  const rating = el('small', { class: 'rating', role: 'status' });
  const start = el('button', { class: 'primary' }, 'Start');
  const details = el(
    'details',
    { open: opponent !== 'computer' },
    el('summary', {}, 'Settings'),
    el(
      'div',
      { class: 'settings' },
      fields.map(({ element }) => element),
    ),
  );
  /** @type {number | undefined} */
  let seat;

  function drawRating() {
    const isStandard = fields.every(({ isClock, isUsual }) => isClock || isUsual());
    fill(rating, ratingOutlook(app, isStandard, opponent === 'computer'));
  }

  function drawChoices() {
    /** @type {Opponent[]} */
    const opponents =
      info.levels.length > 0 ? ['anyone', 'friend', 'computer'] : ['anyone', 'friend'];
    const seats = [
      { value: undefined, label: 'Either' },
      { value: 0, label: 'Me' },
      { value: 1, label: 'Opponent' },
    ];

    drawRating();
    levelField.hidden = opponent !== 'computer';
    fill(
      choices,
      el(
        'div',
        { class: 'field' },
        el('span', {}, 'Opponent'),
        segments(
          'Opponent',
          opponents.map((value) => ({ value, label: capital(value) })),
          opponent,
          (value) => {
            opponent = value;
            drawChoices();
          },
        ),
        OPPONENT_HELP[opponent] && el('small', {}, OPPONENT_HELP[opponent]),
      ),
      el(
        'div',
        { class: 'field' },
        el('span', {}, 'First move'),
        segments('First move', seats, seat, (value) => {
          seat = value;
          drawChoices();
        }),
      ),
    );
  }

  async function create() {
    try {
      const entries = await Promise.all(fields.map(async ({ name, read }) => [name, await read()]));
      await askForSeat(app, 'create', {
        game: info.name,
        settings: Object.fromEntries(entries),
        seat,
        private: opponent === 'friend',
        bots: opponent === 'computer' ? [{ level: level.value }] : undefined,
      });
    } catch (error) {
      const file = /** @type {HTMLInputElement | null} */ (details.querySelector('[type=file]'))
        ?.files?.[0];
      const source =
        file && isRefusal(error, 'bad_request', 'too_large') ? `With the file ${file.name}: ` : '';
      problem.textContent = source + problemText(error);
    }
  }

  // A browser cannot point at a wrong field that is folded away.
  details.addEventListener('invalid', () => (details.open = true), { capture: true });
  for (const type of ['input', 'click']) details.addEventListener(type, drawRating);
  drawChoices();
  openDialog(
    `New ${info.title} match`,
    form(
      create,
      { class: 'stack' },
      choices,
      levelField,
      details,
      el('footer', { class: 'stack' }, problem, rating, start),
    ),
  );
}
