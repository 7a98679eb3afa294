// Past deals, and the way in and out for records.

import { el, fill } from "../shared/dom.js";
import { gameInfo } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { download } from "../shared/sharing.js";
import { dayAndTime, number, say, signed } from "../shared/words.js";
import { askCoach } from "./api.js";
import { button } from "./button.js";
import { Importer } from "./importing.js";

/** @param {import("../shared/protocol.js").ListedDeal} deal */
function row({ at, game, deal, seat, outcome: [place, , , coins], loss }) {
  const when = dayAndTime(at);
  const net = el(
    `b.net.${["loss", "", "gain"][Math.sign(coins) + 1]}`,
    {},
    say("deals.coins", { coins: signed(coins) }),
  );
  const about = el(
    "span",
    {},
    el("strong", {}, `${gameInfo(game).title}: `),
    say(`place.${place}`),
    " ",
    net,
    loss !== null && loss > 0 && el("span.small", {}, say("deals.loss", { coins: number(loss) })),
    el("span.small", {}, when),
  );
  const review = el("a.button", { href: `/${game}/review#${deal}.${seat}` }, say("deals.review"));
  return el("li", {}, about, gameInfo(game).coach && review);
}

async function exportAll() {
  let part = await askCoach("coach/export");
  const texts = [part.text];
  while (part.next) {
    part = await askCoach("coach/export", part.next);
    texts.unshift(part.text);
  }
  download("records.txt", texts.filter(Boolean).join("\n"));
}

function pastDeals() {
  const [list, trouble] = [el("ul.rows"), el("p.trouble", { role: "alert" })];
  const complain = (/** @type {Error} */ error) => fill(trouble, error.message);
  const older = button("deals.older", () => more().catch(complain));
  /** @type {number | undefined} the id of the oldest deal listed */
  let before;

  async function more() {
    const asked = before;
    const { deals, more: hasMore } = await askCoach("coach/deals", { before });
    if (asked !== before) return; // a second press asked for the same page
    before = deals.at(-1)?.id ?? before;
    list.append(...deals.map(row));
    if (!list.children.length) fill(list, el("li", {}, say("deals.none")));
    older.hidden = !hasMore;
  }

  older.hidden = true;
  more().catch(complain);
  return [
    list,
    trouble,
    el(
      "p.buttons",
      {},
      older,
      button("deals.export", () => exportAll().catch(complain)),
    ),
  ];
}

export async function open() {
  const importer = new Importer();
  await openPage(["pages/phrases.json", "coach/phrases.json", "coach/pages.css"], () => [
    el("article.sheet", {}, el("h1", {}, say("deals")), pastDeals(), importer.parts()),
  ]);
}
