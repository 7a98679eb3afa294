// Draws /profile: a player's public name, ratings and blocks, and buttons to download or erase all that the server
// keeps of them.

import { eraseDrafts } from "../scoresheet/drafts.js";
import { migrateSheets } from "../scoresheet/migrate.js";
import { GAMES } from "../shared/app-config.js";
import { confirm } from "../shared/dialog.js";
import { button, el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { savePrefs } from "../shared/prefs.js";
import { request } from "../shared/request.js";
import { download } from "../shared/sharing.js";
import { rememberTable } from "../shared/table-address.js";
import { openPage } from "../shared/text-page.js";
import { askCommunity, communityLinks, FILES, refusalMessage } from "./api.js";
import { ratingText } from "./rating-text.js";

/** @typedef {import("../shared/protocol.js").OwnProfile} Own */

const ERASING_MS = 600_000;

/**
 * Fetches the player's data a part at a time, and downloads it as one file.
 * @returns {Promise<{code: string} | null>} the refusal, if there is one
 */
async function exportAll() {
  /** @type {Record<string, unknown[]>} */
  const data = {};
  /** @type {import("../shared/protocol.js").PlayerExportRequest | null} */
  let question = {};
  while (question) {
    /** @type {import("../shared/protocol.js").PlayerExportPart | import("../shared/protocol.js").Refused} */
    const part = await askCommunity("community/export", question);
    if ("code" in part) return part;
    for (const [heading, rows] of Object.entries(part.rows)) {
      data[heading] ??= [];
      for (const row of rows) data[heading].push(row);
    }
    question = part.next;
  }
  download("chieubai-my-data.json", new Blob([JSON.stringify(data, null, 1)], { type: "application/json" }));
  return null;
}

/** The profile's forms and lists, and what their buttons do. */
class ProfilePage {
  redraw = () => {};
  #name = /** @type {HTMLInputElement} */ (el("input", { id: "public-name", maxlength: 1000, required: true }));
  #notes = { name: el("div", { role: "status" }), blocks: el("div"), data: el("div", { role: "status" }) };
  #busy = false;
  #own;

  /** @param {Own} own */
  constructor(own) {
    this.#own = own;
    this.#name.value = own.name;
  }

  parts() {
    const { banned, ratings, blocks } = this.#own;
    const form = el(
      "form",
      {},
      el("label.option", {}, say("profile.name"), this.#name),
      el("p.small", {}, say("profile.name.about")),
      el("p.buttons", {}, el("button.button", { type: "submit" }, say("profile.name.save"))),
    );
    form.addEventListener("submit", (event) => [event.preventDefault(), this.#rename()]);
    const rated = GAMES.map(({ name, title }) => {
      const it = ratings[name];
      const text = it ? say("profile.rating", { rating: ratingText(it), count: it.deals }) : say("profile.unrated");
      return el("li", {}, el("span", {}, el("strong", {}, `${title}: `), text));
    });
    const blocked = blocks.map(({ number, name }) =>
      el(
        "li",
        {},
        el("span", {}, el("bdi", {}, name)),
        button(".button", {}, () => this.#unblock(number), say("profile.unblock")),
      ),
    );
    return [
      banned && el("p.error", {}, say("profile.banned")),
      form,
      this.#notes.name,
      el("h2", {}, say("profile.ratings")),
      el("ul.listing", {}, rated),
      el("h2", {}, say("profile.blocks")),
      blocked.length ? el("ul.listing", { id: "blocks" }, blocked) : el("p", {}, say("profile.blocks.none")),
      this.#notes.blocks,
      el("h2", {}, say("profile.data")),
      el("p", {}, say("profile.data.about")),
      el(
        "p.buttons",
        {},
        button(".button", { id: "export" }, () => this.#runOnce(() => this.#export()), say("profile.export")),
        button(".button.dangerous", { id: "erase" }, () => this.#runOnce(() => this.#erase()), say("profile.erase")),
      ),
      this.#notes.data,
    ];
  }

  async #rename() {
    const found = await askCommunity("community/rename", { name: this.#name.value });
    if ("code" in found) return fill(this.#notes.name, refusalMessage(found));
    [this.#own, this.#name.value] = [found, found.name];
    fill(this.#notes.name, el("p", {}, say("profile.name.saved", { name: found.name })));
  }

  /** @param {number} block */
  async #unblock(block) {
    const found = await askCommunity("community/unblock", { block });
    fill(this.#notes.blocks, "code" in found && refusalMessage(found));
    if (!("code" in found)) this.#own = found;
    this.redraw();
  }

  async #export() {
    fill(this.#notes.data, el("p", {}, say("profile.working")));
    const refusal = await exportAll();
    fill(this.#notes.data, refusal && refusalMessage(refusal));
  }

  async #erase() {
    const question = {
      title: say("profile.erase.ask"),
      text: say("profile.erase.about"),
      yes: say("profile.erase.yes"),
    };
    if (!(await confirm({ ...question, unwise: true }))) return;
    fill(this.#notes.data, el("p", {}, say("profile.working")));
    const answer = await request("/api/community/erase", { body: "{}", timeout: ERASING_MS });
    if (answer.code)
      return fill(
        this.#notes.data,
        refusalMessage(answer.code === "too_many_erasures" ? answer : { code: "not_erased" }),
      );
    savePrefs({ name: "", face: 0 });
    eraseDrafts();
    rememberTable("");
    [this.#own, this.#name.value] = [{ ...this.#own, name: "", banned: false, ratings: {}, blocks: [] }, ""];
    fill(this.#notes.name);
    fill(this.#notes.data, el("p", {}, el("strong", {}, say("profile.erased"))));
    this.redraw();
  }

  /**
   * Runs some work unless other work is running, so that a double tap doesn't begin it twice.
   * @param {() => Promise<void>} work
   */
  async #runOnce(work) {
    if (this.#busy) return;
    this.#busy = true;
    await work();
    this.#busy = false;
  }
}

export async function open() {
  await migrateSheets(); // so that they are downloaded and erased with the rest
  const own = await askCommunity("community/own");
  const profile = "code" in own ? null : new ProfilePage(own);
  const redraw = await openPage(FILES, () => [
    el(
      "article.sheet.narrow",
      {},
      el("h1", {}, say("profile")),
      "code" in own ? refusalMessage(own) : profile?.parts(),
      communityLinks(),
    ),
  ]);
  if (profile) profile.redraw = redraw;
}
