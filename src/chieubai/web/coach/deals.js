// Past deals, and the way in and out for records.

import { el, fill } from "../shared/dom.js";
import { openPage } from "../shared/page.js";
import { language, number, say, signed } from "../shared/words.js";
import { askCoach, download } from "./api.js";

const A_PAGE = 30;
const [list, found, trouble] = [
  el("ul.rows"),
  el("ul.rows", { "aria-live": "polite" }),
  el("p.trouble", { role: "alert" }),
];
const file = /** @type {HTMLInputElement} */ (el("input", { type: "file", accept: ".txt,text/plain" }));
const pasted = /** @type {HTMLTextAreaElement} */ (el("textarea", { rows: 4, spellcheck: "false" }));
const older = el("button.button", { type: "button", hidden: true });
let page = 0;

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
  const { deals } = await askCoach("deals", { page: page++ });
  list.append(...deals.map(row));
  if (!list.children.length) fill(list, el("li", {}, say("deals.none")));
  older.hidden = deals.length < A_PAGE;
}

/** @param {Blob} text */
async function bringIn(text) {
  fill(trouble);
  const { records } = await askCoach("import", text);
  const rows = records.map((/** @type {any} */ { error, line, game, deal, seats }) => {
    if (error)
      return el(
        "li.trouble",
        {},
        el("span", {}, `${say("deals.bad", { line: String(line) })}: `, el("span", { lang: "en" }, error)),
      );
    const links = seats.map((/** @type {[string | null, number]} */ [name, coins], /** @type {number} */ seat) =>
      el(
        "a.button",
        { href: `/${game}/review#${deal}.${seat}` },
        `${name ?? say("deals.seat", { seat })}: ${signed(coins)}`,
      ),
    );
    return el(
      "li",
      {},
      el("span", {}, `${say("deals.line", { line: String(line) })}: ${say(`home.${game}`)}`),
      el("span.buttons", {}, links),
    );
  });
  fill(found, rows.length ? rows : el("li.trouble", {}, say("deals.no_record")));
}

/**
 * @param {string} key
 * @param {() => Promise<unknown>} work
 */
function button(key, work) {
  const made = el("button.button", { type: "button" }, say(key));
  made.addEventListener("click", () => work().catch(complain));
  return made;
}

older.addEventListener("click", () => more().catch(complain));
file.addEventListener("change", () => file.files?.[0] && bringIn(file.files[0]).catch(complain));

openPage(["pages/phrases.json", "coach/phrases.json", "coach/pages.css"], () => {
  page = 0;
  fill(list);
  fill(older, say("deals.older"));
  more().catch(complain);
  return [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("deals")),
      trouble,
      list,
      el(
        "p.buttons",
        {},
        older,
        button("deals.export", async () => download("records.txt", (await askCoach("export")).text)),
      ),
      el("h2", {}, say("deals.import")),
      el("p.small", {}, say("deals.own_seat")),
      el("label.option", {}, say("deals.file"), file),
      el("label.option", {}, say("deals.paste"), pasted),
      button("deals.read", () => bringIn(new Blob([pasted.value]))),
      found,
    ),
  ];
});
