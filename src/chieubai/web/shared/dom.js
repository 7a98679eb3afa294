import { address } from "./navigation.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Strings only ever become text nodes, so nothing that anyone types can become markup.
 * @param {string} spec a tag and its classes: "span.card.red"
 * @param {Record<string, string | number | boolean | null | undefined>} attributes names starting "--" set CSS
 * variables, and an `href` is a path in the app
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
    else if (name === "href") element.setAttribute(name, address(String(value)));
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
 * @param {string} spec its classes: ".button.main"
 * @param {Parameters<typeof el>[1]} attributes
 * @param {(click: MouseEvent) => unknown} press
 * @param {...(Child | Child[])} children
 */
export function button(spec, attributes, press, ...children) {
  const element = el(`button${spec}`, { type: "button", ...attributes }, ...children);
  element.addEventListener("click", press);
  return element;
}

/**
 * Redraws a part only when what it shows has changed, so that its motion and focus last.
 * @param {HTMLElement} part
 * @param {unknown} shownData
 * @param {() => Child | Child[]} content
 * @returns {boolean} whether it had
 */
export function fillIfChanged(part, shownData, content) {
  const showing = JSON.stringify([document.documentElement.lang, shownData]);
  if (part.dataset.showing === showing) return false;
  part.dataset.showing = showing;
  fill(part, content());
  return true;
}

/** @param {string} text cards as the server writes them, with spaces between */
export function split(text) {
  return text.split(" ").filter(Boolean);
}
