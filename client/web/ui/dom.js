// Building the page. Strings only ever become text, so nobody's name can become markup.

/** @typedef {Node | string | null | undefined | false} Child */
/**
 * `onclick` and the like take a listener, and `style` an object of properties. True sets an
 * attribute with no value, and false, null or undefined leaves it out.
 * @typedef {Record<string, any>} Attributes
 */

/** @type {(children: (Child | Child[])[]) => (Node | string)[]} */
const present = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function populate(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'style')
      Object.keys(value).forEach((key) => element.style.setProperty(key, value[key]));
    else element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export const el = (tag, attributes = {}, ...children) =>
  populate(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Child | Child[])} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  populate(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @param {string} id An element of index.html. */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Gives a parent these children. One that looks as it did is left in place, listeners and all, so
 * its animation does not begin again and a tap on it is not lost. The focus follows a `data-key`.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused =
    parent.contains(document.activeElement) && document.activeElement?.getAttribute('data-key');
  const nodes = present(children).map((child) =>
    typeof child === 'string' ? new Text(child) : child,
  );

  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (!old.isEqualNode(node)) old.replaceWith(node);
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();

  const heir = focused && parent.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}
