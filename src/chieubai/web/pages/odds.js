// Draws /odds, from the charts that each game's `odds.js` supplies.

import { GAMES, loadScript } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { say, withPhrases } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";

export async function open() {
  const games = GAMES.filter(({ odds }) => odds);
  /** @type {Promise<(() => HTMLElement[])[]>} */
  const loading = Promise.all(games.map(async ({ name }) => (await loadScript(`${name}/odds.js`)).loadCharts()));
  const draw = (/** @type {Awaited<typeof loading>} */ charts) => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("odds")),
      el("p", {}, say("odds.about")),
      games.map(({ name, title }, index) =>
        el("section", {}, el("h2", {}, title), withPhrases([`${name}/odds.json`], charts[index])),
      ),
    ),
  ];
  await openPage(
    ["pages/bar-chart.css", "pages/odds.json", ...games.map(({ name }) => `${name}/odds.json`)],
    draw,
    loading,
  );
}
