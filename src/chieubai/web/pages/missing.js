import { el } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { say } from "../shared/words.js";

export const open = () =>
  openPage(["pages/phrases.json"], () => [
    el("div.sheet.narrow", {}, el("h1", {}, say("missing")), el("a.button.main", { href: "/" }, say("to_home"))),
  ]);
