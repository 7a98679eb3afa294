// Draws a link as a card, with a picture, a name and a line about where it leads.

import { SCREENS } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { icon } from "../shared/drawings.js";
import { say } from "../shared/i18n.js";

/** @typedef {Parameters<typeof icon>[0]} Picture */

/**
 * Returns what a card holds.
 * @param {Picture} picture
 * @param {string} name
 * @param {string} about
 */
export function cardContent(picture, name, about) {
  const words = el("span", {}, el("strong", {}, name), " ", about && el("span.small", {}, about));
  return [el("span.medal", {}, icon(picture)), words];
}

/**
 * Creates a card.
 * @param {string} href
 * @param {Picture} picture
 * @param {string} name
 * @param {{about?: string, main?: boolean, done?: boolean}} more one that is `done` has a tick for its picture
 */
export function linkCard(href, picture, name, { about = "", main = false, done = false } = {}) {
  const look = done ? "done" : main ? "main" : "";
  return el(`a.link-card.${look}`, { href }, cardContent(done ? "tick" : picture, name, about));
}

/**
 * Creates the card of one of the shared pages, or returns false if this site has no such page.
 * @param {string} page
 * @param {Picture} picture
 */
export function pageCard(page, picture, main = false) {
  return `/${page}` in SCREENS && linkCard(`/${page}`, picture, say(page), { about: say(`card.${page}`), main });
}
