// Setting up a match.
/** @import { App } from '../app.js' */
/** @import { GameInfo } from '../types.js' */
import { askForSeat } from '../net/seating.js';
import { isRefusal } from '../net/session.js';
import { preferences } from '../storage.js';
import { field, labelledSegments } from '../ui/controls.js';
import { openFormDialog } from '../ui/dialogs.js';
import { el, fill } from '../ui/dom.js';
import { problemText } from '../ui/words.js';
import { capital, spaced } from '../wording.js';
import { SettingsForm } from './settings-form.js';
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
 * @param {App} app
 * @param {GameInfo} info
 * @param {Opponent} opponent
 * @param {string} [firstStart] The name of a saved start.
 */
export function openNewMatch(app, info, opponent, firstStart) {
  const settings = new SettingsForm(info, opponent !== 'computer', firstStart);
  const level = levelPicker(info);
  const levelField = field('Level', level);
  const choices = el('div', { class: 'stack' });
  const rating = el('small', { class: 'rating', role: 'status' });
  /** @type {number | undefined} */
  let seat;

  function drawRating() {
    fill(rating, ratingOutlook(app, settings.isStandard, opponent === 'computer'));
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
        labelledSegments(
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
        labelledSegments('First move', seats, seat, (value) => {
          seat = value;
          drawChoices();
        }),
      ),
    );
  }

  async function create() {
    try {
      await askForSeat(app, 'create', {
        game: info.name,
        settings: await settings.read(),
        seat,
        private: opponent === 'friend',
        bots: opponent === 'computer' ? [{ level: level.value }] : undefined,
      });
    } catch (error) {
      const { file } = settings;
      if (!file || !isRefusal(error, 'bad_request', 'too_large')) throw error;
      throw new Error(`With the file ${file.name}: ${problemText(error)}`, { cause: error });
    }
  }

  const fields = [
    choices,
    el('div', { class: 'pair' }, levelField, settings.startField),
    settings.presetField,
    settings.details,
  ];

  drawChoices();
  const dialog = openFormDialog(`New ${info.title} match`, fields, 'Start', create, rating);
  for (const type of ['input', 'change', 'click']) dialog.addEventListener(type, drawRating);
}
