import { el } from "../shared/dom.js";
import { GAMES, loadScript } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { say } from "../shared/words.js";

const games = GAMES.filter(({ odds }) => odds);
/** @type {{charts: () => HTMLElement[]}[]} */
const scripts = await Promise.all(games.map(({ name }) => loadScript(`${name}/odds.js`)));

openPage(["pages/chart.css", "pages/odds.json", ...games.map(({ name }) => `${name}/odds.json`)], () => [
  el(
    "article.sheet",
    {},
    el("h1", {}, say("odds")),
    el("p", {}, say("odds.about")),
    games.map(({ title }, index) => el("section", {}, el("h2", {}, title), scripts[index].charts())),
  ),
]);
