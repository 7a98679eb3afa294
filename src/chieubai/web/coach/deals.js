// Past deals, and the way in and out for records.

import { el, fill } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { language, number, say, signed } from "../shared/words.js";
import { askCoach, download } from "./api.js";
import { button } from "./button.js";
import { importer } from "./importing.js";

const A_PAGE = 30;
const [list, trouble] = [el("ul.rows"), el("p.trouble", { role: "alert" })];
const older = el("button.button", { type: "button", hidden: true });
let page = 0;
let drawings = 0;

const complain = (/** @type {Error} */ error) => fill(trouble, error.message);

/** @param {any} deal */
function row({ at, game, deal, seat, outcome: [place, , , coins], loss }) {
  const when = new Date(at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const about = el(
    "span",
    {},
    el("strong", {}, `${say(`home.${game}`)}: `),
    `${say(`place.${place}`)} · ${say("deals.coins", { coins: signed(coins) })}`,
    loss > 0 && el("span.small", {}, say("deals.loss", { coins: number(loss) })),
    el("span.small", {}, when),
  );
  return el("li", {}, about, el("a.button", { href: `/${game}/review#${deal}.${seat}` }, say("deals.review")));
}

async function more() {
  const [mine, drawn] = [page++, drawings];
  const { deals } = await askCoach("deals", { page: mine });
  if (drawn !== drawings) return;
  list.append(...deals.map(row));
  if (!list.children.length) fill(list, el("li", {}, say("deals.none")));
  older.hidden = deals.length < A_PAGE;
}

async function exportAll() {
  download("records.txt", (await askCoach("export")).text);
}

older.addEventListener("click", () => more().catch(complain));

openPage(["pages/phrases.json", "coach/phrases.json", "coach/pages.css"], () => {
  page = 0;
  drawings++;
  fill(list);
  fill(older, say("deals.older"));
  more().catch(complain);
  return [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("deals")),
      list,
      trouble,
      el(
        "p.buttons",
        {},
        older,
        button("deals.export", () => exportAll().catch(complain)),
      ),
      ...importer(),
    ),
  ];
});
