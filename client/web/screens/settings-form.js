// Choosing a match's settings: by a preset, a saved start, or one by one. The fields come from what
// the server says of the game.
/** @import { GameInfo, Preset, Setting } from '../types.js' */
import { gameNamed } from '../games/games.js';
import { checkField, field, fileInput, labelledSegments, numberInput } from '../ui/controls.js';
import { el, fill } from '../ui/dom.js';
import { readJsonFile } from '../ui/files.js';
import { settingLabel } from '../wording.js';

/** @param {Setting} setting */
function inputFor({ name, kind, min, max, default: usual }) {
  if (kind === 'switch') return el('input', { name, type: 'checkbox', checked: usual });
  if (kind === 'start') return fileInput(name);
  return numberInput({ name, min, max, value: usual, placeholder: usual });
}

/**
 * Undefined leaves the setting to the server.
 * @param {HTMLInputElement} input
 */
const valueOf = (input) =>
  input.type === 'checkbox' ? input.checked : input.value ? input.valueAsNumber : undefined;

export class SettingsForm {
  /**
   * @param {GameInfo} info
   * @param {boolean} isUnfolded
   * @param {string} [firstStart] The name of the saved start to begin on.
   */
  constructor(info, isUnfolded, firstStart) {
    const fields = info.settings.map((setting) => ({ setting, input: inputFor(setting) }));

    this.game = gameNamed(info.name);
    this.presets = info.presets ?? [];
    this.fields = fields.filter(({ setting }) => setting.kind !== 'start');
    this.chooser = fields.find(({ setting }) => setting.kind === 'start')?.input;
    this.starts = this.game.starts?.() ?? [];
    this.startPicker = el(
      'select',
      { name: 'start', onchange: () => this.chooser && (this.chooser.value = '') },
      el('option', { value: '' }, 'Random'),
      this.starts.map(({ name, label }) =>
        el('option', { value: name, selected: name === firstStart }, label),
      ),
      el('option', { value: 'file', hidden: true, disabled: true }, 'From the file'),
    );
    for (const type of ['click', 'change'])
      this.chooser?.addEventListener(type, () => this.followChooser());
    this.startField = this.starts.length > 0 && field('Grid', this.startPicker);
    this.presetField = el('div', { class: 'field', hidden: this.presets.length === 0 });
    this.details = el(
      'details',
      { open: isUnfolded, oninput: () => this.drawPresets() },
      el('summary', {}, 'Settings'),
      el(
        'div',
        { class: 'settings' },
        fields.map(({ setting: { name, kind, help }, input }) =>
          (kind === 'switch' ? checkField : field)(settingLabel(name), input, help),
        ),
      ),
    );
    // A browser cannot point at a wrong field that is folded away.
    this.details.addEventListener('invalid', () => (this.details.open = true), { capture: true });
    this.drawPresets();
  }

  followChooser() {
    if (this.file) this.startPicker.value = 'file';
    else if (this.startPicker.value === 'file') this.startPicker.value = '';
  }

  get file() {
    return this.chooser?.files?.[0];
  }

  /** The clock aside. */
  get isStandard() {
    return (
      !this.startPicker.value &&
      this.fields.every(
        ({ setting, input }) =>
          setting.clock || (valueOf(input) ?? setting.default) === setting.default,
      )
    );
  }

  /** @param {Preset | undefined} preset */
  apply(preset) {
    for (const { setting, input } of this.fields) {
      const value = preset?.settings[setting.name] ?? setting.default;
      Object.assign(input, setting.kind === 'switch' ? { checked: value } : { value });
    }
    this.drawPresets();
  }

  /** The one that is down is whichever the fields amount to. */
  drawPresets() {
    const chosen = this.presets.find(({ settings }) =>
      this.fields.every(
        ({ setting, input }) =>
          (valueOf(input) ?? setting.default) === (settings[setting.name] ?? setting.default),
      ),
    );

    fill(
      this.presetField,
      labelledSegments(
        'Rules',
        this.presets.map((preset) => ({ value: preset.name, label: preset.name })),
        chosen?.name,
        (name) => this.apply(this.presets.find((preset) => preset.name === name)),
      ),
      el('small', { class: 'preset-help' }, `${chosen?.help ?? 'Your own settings'}.`),
    );
  }

  /** All but a saved start. */
  get values() {
    return Object.fromEntries(
      this.fields.map(({ setting, input }) => [setting.name, valueOf(input)]),
    );
  }

  async read() {
    const { chooser, file } = this;
    const start = file
      ? await readJsonFile(file, this.game.startProblem)
      : this.starts.find(({ name }) => name === this.startPicker.value)?.start;

    return { ...this.values, ...(chooser && { [chooser.name]: start }) };
  }
}
