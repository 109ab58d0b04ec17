// A match's settings in a player's words, wherever they are shown.
/** @import { App } from '../app.js' */
import { gameNamed } from '../games/games.js';
import { el } from '../ui/dom.js';
import { say, settingLabel, settingValue } from '../wording.js';

/**
 * The settings that have an effect: a saved start makes those of a random one meaningless.
 * @param {App} app
 * @param {string} game
 * @param {Record<string, unknown>} settings
 */
function settingsInForce(app, game, settings) {
  const known = app.infoOf(game)?.settings ?? [];
  const hasStart = known.some(({ name, kind }) => kind === 'start' && settings[name]);
  const unused = (hasStart && gameNamed(game).randomStartSettings) || [];

  return known
    .filter(({ name }) => (settings[name] ?? null) !== null && !unused.includes(name))
    .map(({ name, kind, clock, default: usual }) => ({
      label: settingLabel(name),
      value: kind === 'start' ? 'yes' : settingValue(settings[name]),
      isUsual: settings[name] === usual,
      isOff: Boolean(clock) && settings[name] === 0,
    }));
}

/**
 * Such as "Move limit: 4", for each that is not the standard.
 * @type {(app: App, game: string, settings: Record<string, unknown>) => string[]}
 */
export const unusualSettings = (app, game, settings) =>
  settingsInForce(app, game, settings)
    .filter(({ isUsual }) => !isUsual)
    .map(({ label, value }) => `${label}: ${value}`);

/** @type {(app: App, game: string, settings: Record<string, unknown>) => string} */
export const settingsSummary = (app, game, settings) =>
  unusualSettings(app, game, settings).join(' · ') || 'Standard settings';

/**
 * Whether the player's match will be rated, as far as that is known before the opponent is.
 * @type {(app: App, isStandard: boolean, isAgainstComputer?: boolean) => string}
 */
export function ratingOutlook({ identity }, isStandard, isAgainstComputer) {
  if (!isStandard) return say('rating.custom');
  if (!identity?.recorded) return 'Not rated, because you are playing as a guest.';
  return say(isAgainstComputer ? 'rating.rated' : 'rating.standard');
}

/** @type {(app: App, game: string, settings: Record<string, unknown>) => HTMLElement} */
export const settingsList = (app, game, settings) =>
  el(
    'dl',
    {},
    settingsInForce(app, game, settings).flatMap(({ label, value, isOff }) => [
      el('dt', {}, label),
      el('dd', {}, isOff ? 'none' : value),
    ]),
  );
