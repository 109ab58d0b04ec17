// Dialogs, which cover the screen until they are closed or another screen is shown.
/** @import { Child } from './dom.js' */
import { button, form, iconButton, problemLine } from './controls.js';
import { byId, el } from './dom.js';
import { markFresh } from './guards.js';
import { problemText } from './words.js';

/** @type {(title: string, ...content: (Child | Child[])[]) => HTMLDialogElement} */
export function openDialog(title, ...content) {
  /** @type {HTMLDialogElement} */
  const dialog = el(
    'dialog',
    { 'aria-label': title, tabindex: -1, onclose: () => dialog.remove() },
    el(
      'header',
      {},
      el('h2', {}, title),
      iconButton('close', 'Close', () => closeDialog(dialog), { class: 'square quiet' }),
    ),
    el('div', { class: 'stack' }, ...content),
  );

  document.body.append(dialog);
  dialog.showModal();
  markFresh(dialog);
  return dialog;
}

/** @param {HTMLDialogElement} dialog */
function closeDialog(dialog) {
  dialog.close();
  markFresh(byId('screen')); // what the dialog covered is now under the finger
}

export function closeDialogs() {
  document.querySelectorAll('dialog').forEach(closeDialog);
}

/**
 * Asks before something that cannot be taken back.
 * @type {(title: string, text: string, verb: string, proceed: () => unknown) => void}
 */
export function confirmFirst(title, text, verb, proceed) {
  const agree = () => {
    closeDialog(dialog);
    proceed();
  };
  const dialog = openDialog(
    title,
    el('p', {}, text),
    el(
      'div',
      { class: 'row even' },
      button('Cancel', () => closeDialog(dialog)),
      button(verb, agree, { class: 'danger' }),
    ),
  );
}

/**
 * A button that closes its dialog before it acts.
 * @type {typeof button}
 */
export const dialogButton = (label, onclick, attributes) =>
  button(
    label,
    () => {
      closeDialogs();
      onclick();
    },
    attributes,
  );

/**
 * It stays open while `submit` works, and shows what that throws.
 * @param {string} title
 * @param {Child[]} fields
 * @param {string} verb
 * @param {() => Promise<unknown>} submit
 * @param {Child} [footnote] Stays in view, above the button.
 */
export function openFormDialog(title, fields, verb, submit, footnote) {
  const problem = problemLine();
  const send = () => submit().catch((error) => (problem.textContent = problemText(error)));
  const footer = el(
    'footer',
    { class: 'stack' },
    problem,
    footnote,
    el('button', { class: 'primary' }, verb),
  );

  return openDialog(title, form(send, { class: 'stack' }, fields, footer));
}
