/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Strings only ever become text nodes, so nothing that anyone types can become markup.
 * @param {string} spec a tag and its classes: "span.card.red"
 * @param {Record<string, string | number | boolean | null | undefined>} attributes names starting "--" set CSS variables
 * @param {...(Child | Child[])} children
 * @returns {HTMLElement}
 */
export function el(spec, attributes = {}, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {HTMLElement}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function findAll(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * A link to be copied: it selects itself when it is tapped.
 * @param {string} value
 * @param {Record<string, string>} attributes
 */
export function linkField(value, attributes = {}) {
  const field = /** @type {HTMLInputElement} */ (el("input", { readonly: true, value, ...attributes }));
  field.addEventListener("focus", () => field.select());
  return field;
}

/** @param {string} text cards as the server writes them, with spaces between */
export function split(text) {
  return text.split(" ").filter(Boolean);
}
