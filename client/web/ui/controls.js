// The buttons and fields that screens are made of.
/** @import { Attributes, Child } from './dom.js' */
import { el, svg } from './dom.js';

export const ICONS = {
  bin: 'M5 7h14M10 4h4M7 7l1 13h8l1-13',
  book: 'M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14',
  bulb: 'M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4',
  chat: 'M4 5h16v11H10l-4 4v-4H4zM8 9h8M8 12.5h5',
  close: 'M6 6l12 12M18 6L6 18',
  computer: 'M5 9h14v10H5zM12 9V5M9.5 13v2M14.5 13v2M2 13v3M22 13v3',
  cup: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 4 2 5 4 5M17 6h4c0 4-2 5-4 5M12 15v5M8 20h8',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  first: 'M6 5v14M18 6l-8 6 8 6z',
  last: 'M18 5v14M6 6l8 6-8 6z',
  menu: 'M4 6h16M4 12h16M4 18h16',
  next: 'M9 5l7 7-7 7',
  pause: 'M8 5v14M16 5v14',
  play: 'M7 5l12 7-12 7z',
  previous: 'M15 5l-7 7 7 7',
  send: 'M4 12h15M13 6l6 6-6 6',
  silent: 'M4 9v6h4l5 4V5L8 9zM17 9l5 6M22 9l-5 6',
  sliders: 'M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6',
  sound: 'M4 9v6h4l5 4V5L8 9zM16.5 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12',
  star: 'M12 3l2.7 6 6.3.6-4.8 4.4 1.4 6.5-5.6-3.4-5.6 3.4 1.4-6.5L3 9.6 9.3 9z',
  tick: 'M5 13l5 5 9-11',
  undo: 'M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4',
  zoomIn: 'M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M14.5 14.5L21 21M7.5 10h5M10 7.5v5',
  zoomOut: 'M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M14.5 14.5L21 21M7.5 10h5',
};

/** @param {string} path Strokes on a square of 24. */
export const glyph = (path) =>
  svg(
    'svg',
    { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' },
    svg('path', { d: path }),
  );

/** @param {keyof ICONS} name */
export const icon = (name) => glyph(ICONS[name]);

/**
 * Ignores a call while the promise from the last one is pending, so a double tap asks only once.
 * @param {() => unknown} handler
 */
function oneAtATime(handler) {
  let isBusy = false;

  return async () => {
    if (isBusy) return;
    isBusy = true;
    try {
      await handler();
    } finally {
      isBusy = false;
    }
  };
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  const key = attributes['aria-label'] ?? (typeof label === 'string' && label);
  return el(
    'button',
    { type: 'button', 'data-key': key, onclick: oneAtATime(onclick), ...attributes },
    label,
  );
}

/**
 * @param {keyof ICONS} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export const iconButton = (name, label, onclick, attributes = {}) =>
  button(icon(name), onclick, {
    class: 'square',
    'aria-label': label,
    title: label,
    ...attributes,
  });

/**
 * A row of buttons, of which one is down.
 * @template T
 * @param {string} label
 * @param {{value: T, label: Child | Child[], attributes?: Attributes}[]} choices
 * @param {T} chosen
 * @param {(value: T) => void} choose
 */
export function segments(label, choices, chosen, choose) {
  return el(
    'div',
    { class: 'segments', role: 'group', 'aria-label': label },
    choices.map((choice) =>
      button(choice.label, () => choose(choice.value), {
        'aria-pressed': String(choice.value === chosen),
        'data-key': `${label} ${choice.value}`,
        ...choice.attributes,
      }),
    ),
  );
}

/**
 * What goes in a `.field`: the label, and the row under it.
 * @template T
 * @param {Parameters<typeof segments<T>>} row
 */
export const labelledSegments = (...row) => [el('span', {}, row[0]), segments(...row)];

/** @param {Attributes} attributes */
export const numberInput = (attributes) =>
  el('input', { type: 'number', inputmode: 'numeric', ...attributes });

/** @param {string} name */
export function fileInput(name) {
  // Emptied first, since choosing the same file again would otherwise keep its old version.
  const input = el('input', { name, type: 'file', onclick: () => (input.value = '') });
  return input;
}

/**
 * Where a form says what went wrong. It takes no room while it is empty.
 * @param {string} [text]
 */
export const problemLine = (text) => el('p', { class: 'problem', role: 'alert' }, text);

/** @type {(label: string, input: HTMLElement, help?: string) => HTMLElement} */
export const field = (label, input, help) =>
  el('label', { class: 'field' }, el('span', {}, label), input, help && el('small', {}, help));

/** @type {(label: string, box: HTMLElement, help?: string) => HTMLElement} */
export const checkField = (label, box, help) =>
  el('label', { class: 'check' }, box, el('span', {}, label, help && el('small', {}, help)));

/**
 * @param {() => unknown} onsubmit
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function form(onsubmit, attributes, ...children) {
  const element = el('form', attributes, ...children);
  const submit = oneAtATime(onsubmit);

  element.addEventListener('submit', (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** For text that is not prose: keys, codes and names. */
export const VERBATIM = {
  autocapitalize: 'off',
  autocomplete: 'off',
  autocorrect: 'off',
  spellcheck: 'false',
};

/**
 * Text that wraps, so that all of it shows, with a button that copies it. Plain HTTP has no navigator.clipboard.
 * @param {string} label
 * @param {string} text
 */
export function copyField(label, text) {
  const shown = el('code', { class: 'copyable' }, text);
  const copy = button('Copy', () => {
    getSelection()?.selectAllChildren(shown);
    copy.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
  });
  return el('div', { class: 'joined', role: 'group', 'aria-label': label }, shown, copy);
}
