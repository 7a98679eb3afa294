// Lists deals a page at a time.

import { nothingYet } from "../pages/nothing-yet.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { phraseButton } from "./phrase-button.js";

/**
 * A list of deals, latest first, with a button that fetches older ones.
 * @template {{id: number}} Deal
 */
export class PagedList {
  list = el("ul.rows");
  errorLine = el("p.error", { role: "alert" });
  older = phraseButton("deals.older", () => this.#more());
  /** @type {number | undefined} the id of the oldest deal listed */
  #before;
  #asked = 0;
  #fetchPage;
  #row;
  #none;

  /**
   * @param {(before: number | undefined) => Promise<{deals: Deal[], more: boolean}>} fetchPage
   * @param {(deal: Deal) => HTMLElement} row
   * @param {string} [none] the key of what to say when there are no deals
   */
  constructor(fetchPage, row, none) {
    this.#fetchPage = fetchPage;
    this.#row = row;
    this.#none = none;
    this.older.hidden = true;
  }

  /** Fetches the first page afresh. */
  reload() {
    this.#before = undefined;
    return this.#more();
  }

  /** @param {Error} error */
  showError(error) {
    fill(this.errorLine, error.message);
  }

  async #more() {
    const [mine, first] = [++this.#asked, this.#before === undefined];
    const page = await this.#fetchPage(this.#before).catch((error) => this.showError(error));
    if (!page || mine !== this.#asked) return; // a second press has asked for the same page
    this.#before = page.deals.at(-1)?.id ?? this.#before;
    if (first) fill(this.list, !page.deals.length && this.#none && el("li.none", {}, nothingYet(say(this.#none))));
    this.list.append(...page.deals.map(this.#row));
    this.older.hidden = !page.more;
    fill(this.errorLine);
  }
}
