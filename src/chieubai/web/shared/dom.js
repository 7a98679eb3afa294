// Helpers that create, fill and find DOM elements.

import { address } from "./navigation.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * Creates an element. Strings only ever become text nodes, so nothing that anyone types can become markup.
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
 * Replaces an element's children, leaving out any that are empty or false.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/**
 * Returns the first element that matches, and throws if there is none.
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
 * Returns the elements that match, as an array.
 * @param {string} selector
 * @param {ParentNode} root
 */
export function findAll(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Creates a button that calls `press` when it is clicked.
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
 * Refills an element only if its data or the language has changed, so that its animations and focus survive.
 * @param {HTMLElement} part
 * @param {unknown} shownData
 * @param {() => Child | Child[]} content
 * @returns {boolean} whether it was refilled
 */
export function fillIfChanged(part, shownData, content) {
  const showing = JSON.stringify([document.documentElement.lang, shownData]);
  if (part.dataset.showing === showing) return false;
  part.dataset.showing = showing;
  fill(part, content());
  return true;
}

/**
 * Splits a list of cards or words at its spaces.
 * @param {string} text cards as the server writes them, with spaces between
 */
export function split(text) {
  return text.split(" ").filter(Boolean);
}
