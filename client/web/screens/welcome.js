// Who is playing: a name, and whatever else the server turns out to want.
/** @import { App } from '../app.js' */
/** @import { Refusal } from '../net/session.js' */
import { parseMatchAddress } from '../address.js';
import { GAMES } from '../games/games.js';
import { identities, keys } from '../storage.js';
import { VERBATIM, button, checkField, field, form, icon, problemLine } from '../ui/controls.js';
import { el } from '../ui/dom.js';
import { problemText } from '../ui/words.js';

const NAME_POINTS_MAX = 32;

export class WelcomeScreen {
  /** @param {App} app */
  constructor(app) {
    const last = identities.recall();

    this.app = app;
    this.name = el('input', {
      name: 'name',
      required: true,
      value: last?.name,
      ...VERBATIM,
      enterkeyhint: 'go',
    });
    this.recorded = el('input', { name: 'recorded', type: 'checkbox', checked: last?.recorded });
    this.password = el('input', {
      name: 'password',
      type: 'password',
      value: last?.password,
      autocomplete: 'off',
    });
    this.proof = el('input', { name: 'proof', ...VERBATIM });
    this.passwordField = field('The server’s password', this.password, 'Ask whoever is hosting.');
    this.proofField = field(
      'Key or one-time code',
      this.proof,
      'If this name is yours: its key is under your name on the device where you use it, ' +
        'or the host can give you a code. Otherwise choose another name.',
    );
    this.problem = problemLine();
    this.passwordField.hidden = this.proofField.hidden = true;

    this.element = el(
      'div',
      { class: 'welcome' },
      el(
        'div',
        { class: 'covers', 'aria-hidden': 'true' },
        [...GAMES.values()].map((game) => game.cover()),
      ),
      form(
        () => this.submit(),
        { class: 'card stack' },
        el(
          'h1',
          {},
          parseMatchAddress(location.hash) ? 'You are invited to play' : 'Come and play',
        ),
        field('Your name', this.name),
        this.knownNames(),
        checkField(
          'Keep my record',
          this.recorded,
          'The name becomes yours on this server, with wins and a rating.',
        ),
        this.problem,
        this.passwordField,
        this.proofField,
        el('button', { class: 'primary' }, 'Continue'),
      ),
    );
  }

  knownNames() {
    const buttons = keys
      .names()
      .map((name) => button([icon('star'), el('bdi', {}, name)], () => this.submitAs(name)));
    return (
      buttons.length > 0 &&
      el('div', { class: 'row', role: 'group', 'aria-label': 'Your players' }, buttons)
    );
  }

  /** @param {string} name Of a recorded player. */
  submitAs(name) {
    this.name.value = name;
    this.recorded.checked = true;
    this.submit();
  }

  submit() {
    const name = this.name.value.trim();
    const fits = name && [...name].length <= NAME_POINTS_MAX;

    this.problem.textContent = fits ? '' : `A name has 1 to ${NAME_POINTS_MAX} characters.`;
    if (!fits) return;
    this.app.enter(
      {
        name,
        recorded: this.recorded.checked,
        password: this.password.value || undefined,
      },
      this.proof.value.trim(),
    );
  }

  /** @param {Refusal} [cause] Why the last try failed. */
  prompt(cause) {
    this.problem.textContent = cause ? problemText(cause) : '';
    if (cause?.code === 'needs_password') {
      this.passwordField.hidden = false;
      this.password.select();
    } else if (cause?.code === 'needs_proof') {
      this.proofField.hidden = false;
      this.proof.select();
    } else {
      this.proof.value = '';
      this.name.focus();
    }
    if (cause) this.element.scrollIntoView({ block: 'end' });
  }
}
