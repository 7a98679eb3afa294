// Draws /friends: the player's shared tables, and every way to play with other people.

import { el } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";
import { pageCard } from "./link-card.js";
import { PlayersTables } from "./players-tables.js";
import { resumeLinks } from "./resume-links.js";

export async function open() {
  const tables = new PlayersTables();
  const draw = () => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("friends")),
      resumeLinks({ ...tables.toShow(), own: [] }),
      el(
        "div.link-cards",
        {},
        pageCard("invite", "people", true),
        pageCard("join", "next"),
        pageCard("lobby", "globe"),
        pageCard("leaderboard", "trophy"),
        pageCard("sheet", "pencil"),
      ),
    ),
  ];
  tables.onChange(
    await openPage(["pages/phrases.json", "pages/panels.css", "pages/resume-links.css"], draw, tables.soon),
  );
}
