// Choosing a game and its settings, for a challenge or a tournament.
/** @import { App } from '../app.js' */
/** @import { GameInfo } from '../types.js' */
import { labelledSegments } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { SettingsForm } from './settings-form.js';
import { settingsSummary } from './settings.js';

export class GameChooser {
  /**
   * @param {App} app
   * @param {GameInfo[]} games
   * @param {(info: GameInfo) => Record<string, any> | undefined} [usual] In place of the defaults.
   */
  constructor(app, games, usual = () => ({})) {
    this.app = app;
    this.forms = games.map((info) => {
      const settings = info.settings.map((setting) => ({
        ...setting,
        default: usual(info)?.[setting.name] ?? setting.default,
      }));
      return { info, form: new SettingsForm({ ...info, settings }, false) };
    });
    this.chosen = this.forms[0];
    this.picker = el('div', { class: 'field' });
    this.fields = el('div', { class: 'stack' });

    const redraw = () => this.drawPicker();
    this.element = el(
      'div',
      { class: 'stack', oninput: redraw, onclick: redraw },
      this.picker,
      this.fields,
    );
    this.choose(0);
  }

  /** @param {number} index */
  choose(index) {
    const { form } = (this.chosen = this.forms[index]);

    this.fields.replaceChildren(form.presetField, form.startField || '', form.details);
    this.drawPicker();
  }

  drawPicker() {
    const { app, forms, chosen } = this;
    const choices = forms.map(({ info }, value) => ({ value, label: info.title }));

    fill(
      this.picker,
      labelledSegments('Game', choices, forms.indexOf(chosen), (index) => this.choose(index)),
      el('small', {}, settingsSummary(app, chosen.info.name, chosen.form.values)),
    );
  }

  async read() {
    return { game: this.chosen.info.name, settings: await this.chosen.form.read() };
  }
}
