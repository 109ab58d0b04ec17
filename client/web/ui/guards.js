// Rules for taps, keys and the focus that hold on every screen.
import { byId } from './dom.js';

const FRESH_MS = 500; // longer than a double tap, and than the time it takes to stop a finger

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Makes an element that has just appeared, moved or changed its meaning ignore taps for a moment,
 * since a tap that soon was meant for what was there before.
 * @param {Element} element
 */
export function markFresh(element) {
  clearTimeout(timers.get(element));
  element.setAttribute('data-fresh', '');
  timers.set(
    element,
    setTimeout(() => element.removeAttribute('data-fresh'), FRESH_MS),
  );
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event Its `detail` is 0 if it comes from a key. */
function ignoreEarlyTap(event) {
  const { target, detail } = event;
  if (detail > 0 && target instanceof Element && target.closest('[data-fresh]')) swallow(event);
}

/** @param {KeyboardEvent} event */
function ignoreHeldEnter(event) {
  if (event.repeat && event.key === 'Enter') swallow(event);
}

/** A browser drops the focus when its element is removed, hidden or disabled. */
function rescueFocus() {
  const focused = document.activeElement;

  if (focused && focused !== document.body && !focused.matches(':disabled, [hidden], [hidden] *'))
    return;
  const dialog = [...document.querySelectorAll('dialog')].filter(({ open }) => open).at(-1);
  (dialog ?? byId('screen')).focus({ preventScroll: true });
}

/**
 * A board gets every key that the focused control has no use for, and Escape always.
 * @param {KeyboardEvent} event
 */
export function isForBoard({ key, target }) {
  const users = key === 'Enter' || key === ' ' ? 'input, button, a' : 'input, .lines';

  if (document.querySelector('dialog[open]')) return false;
  return key === 'Escape' || !(target instanceof Element && target.closest(users));
}

export function installGuards() {
  addEventListener('click', ignoreEarlyTap, { capture: true });
  addEventListener('keydown', ignoreHeldEnter, { capture: true });
  new MutationObserver(rescueFocus).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['disabled', 'hidden'],
  });
}

/**
 * Where each control is on the screen. A link is known by its address, which outlasts a redraw.
 * @param {Element} root
 */
const positionsIn = (root) =>
  new Map(
    [...root.querySelectorAll('a, button')]
      .filter((control) => !control.closest('[hidden]'))
      .map((control) => [
        control.getAttribute('href') ?? control,
        { control, top: control.getBoundingClientRect().top },
      ]),
  );

/**
 * Changes a scrolling screen, and scrolls so that the first control in view stays where it was.
 * The controls that move all the same are marked as fresh.
 * @param {() => void} change
 */
export function redrawInPlace(change) {
  const before = positionsIn(byId('screen'));

  change();
  let after = positionsIn(byId('screen'));
  const anchor = [...before].find(([key, { top }]) => top >= 0 && after.has(key));
  if (anchor && scrollY > 0) {
    scrollBy(0, (after.get(anchor[0])?.top ?? 0) - anchor[1].top);
    after = positionsIn(byId('screen'));
  }
  for (const [key, { control, top }] of after) {
    if (Math.abs(top - (before.get(key)?.top ?? Infinity)) > 1) markFresh(control);
  }
}
