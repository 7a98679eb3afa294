// Lists the deals that the player has imported.

import { gameInfo } from "../shared/app-config.js";
import { confirm } from "../shared/dialog.js";
import { el } from "../shared/dom.js";
import { dayAndTime, say, signed } from "../shared/i18n.js";
import { askCoach } from "./api.js";
import { PagedList } from "./paged-list.js";
import { phraseButton } from "./phrase-button.js";

/**
 * Creates a link to each seat's review of an imported deal.
 * @param {{game: string, deal: string, seats: [string | null, number][]}} imported
 */
export function seatLinks({ game, deal, seats }) {
  return seats.map(([name, coins], seat) =>
    el(
      gameInfo(game).coach ? "a.button" : "span",
      { href: `/${game}/review#${deal}.${seat}` },
      el("span", {}, el("bdi", {}, name ?? say("deals.seat", { seat })), `: ${signed(coins)}`),
    ),
  );
}

/** The section of /deals that lists imported deals, with buttons to remove them. */
export class ImportedDeals {
  #deals = new PagedList(
    (before) => askCoach("coach/imports", { before }),
    (deal) => this.#row(deal),
  );
  section = el(
    "section",
    { id: "imports", hidden: true },
    el("h2", {}, say("imports")),
    el("p.small", {}, say("imports.about")),
    this.#deals.list,
    this.#deals.errorLine,
    el(
      "p.buttons",
      {},
      this.#deals.older,
      phraseButton("imports.remove_all", () => this.#remove(undefined)),
    ),
  );

  /** Fetches the list again, and hides the section if it is empty. */
  async reload() {
    await this.#deals.reload();
    this.section.hidden = !this.#deals.list.children.length && !this.#deals.errorLine.textContent;
  }

  /** @param {import("../shared/protocol.js").ListedImport} deal */
  #row(deal) {
    const when = el("span.small", {}, say("imports.when", { time: dayAndTime(deal.at) }));
    const about = el("span", {}, el("strong", {}, gameInfo(deal.game).title), when);
    const remove = phraseButton("imports.remove", () => this.#remove(deal.id));
    return el("li", {}, about, el("span.buttons", {}, seatLinks(deal), remove));
  }

  /** @param {number | undefined} imported the deal's id, or none for all of them */
  async #remove(imported) {
    const key = imported === undefined ? "imports.remove_all" : "imports.remove";
    const question = { title: say(`${key}.ask`), text: say("imports.remove.about"), yes: say(key), unwise: true };
    if (!(await confirm(question))) return;
    await askCoach("coach/remove_imports", { imported }).then(
      () => this.reload(),
      (error) => this.#deals.showError(error),
    );
  }
}
