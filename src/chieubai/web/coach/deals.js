// Draws /deals: the player's past deals, with export and import of records.

import { gameInfo } from "../shared/app-config.js";
import { el } from "../shared/dom.js";
import { dayAndTime, say, signed } from "../shared/i18n.js";
import { download } from "../shared/sharing.js";
import { openPage } from "../shared/text-page.js";
import { askCoach } from "./api.js";
import { ImportForm } from "./import-form.js";
import { ImportedDeals } from "./imported-deals.js";
import { PagedList } from "./paged-list.js";
import { phraseButton } from "./phrase-button.js";

/** @param {import("../shared/protocol.js").ListedDeal} deal */
function row({ at, game, deal, seat, outcome: [place, , , coins], loss, mode }) {
  const when = dayAndTime(at);
  const net =
    mode === "daily"
      ? el("span.small", {}, say("deals.daily", { score: signed(coins) }))
      : el(`b.net.${["loss", "", "gain"][Math.sign(coins) + 1]}`, {}, say("deals.coins", { count: coins }));
  const about = el(
    "span",
    {},
    el("strong", {}, `${gameInfo(game).title}: `),
    say(`place.${place}`),
    ". ",
    net,
    loss !== null && loss > 0 && el("span.small", {}, say("deals.loss", { count: loss })),
    el("span.small", {}, when),
  );
  const review = el("a.button", { href: `/${game}/review#${deal}.${seat}` }, say("deals.review"));
  return el("li", {}, about, gameInfo(game).coach && review);
}

async function exportAll() {
  let part = await askCoach("coach/export");
  const latestFirst = [part.text];
  while (part.next) {
    part = await askCoach("coach/export", part.next);
    latestFirst.push(part.text);
  }
  download("records.txt", latestFirst.reverse().filter(Boolean).join("\n"));
}

function pastDeals() {
  const deals = new PagedList((before) => askCoach("coach/deals", { before }), row, "deals.none");
  const exporting = phraseButton("deals.export", () => exportAll().catch((error) => deals.showError(error)));
  exporting.id = "export-deals";
  deals.reload();
  return [deals.list, deals.errorLine, el("p.buttons", {}, deals.older, exporting)];
}

export async function open() {
  /** @type {ImportedDeals | undefined} */
  let imported;
  const importer = new ImportForm(() => imported?.reload());
  await openPage(["pages/phrases.json", "coach/phrases.json", "pages/panels.css", "coach/pages.css"], () => {
    imported = new ImportedDeals();
    imported.reload();
    return [el("article.sheet", {}, el("h1", {}, say("deals")), pastDeals(), importer.parts(), imported.section)];
  });
}
