// Draws the page for an address that the app doesn't have.

import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";

export const open = () =>
  openPage(["pages/phrases.json"], () => [
    el("div.sheet.narrow", {}, el("h1", {}, say("missing")), el("a.button.main", { href: "/" }, say("to_home"))),
  ]);
