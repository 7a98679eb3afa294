// The way to a table of strangers: /play#GAME finds one, and /play#CODE or /play#CODE.watch goes to one from the list.

import { Door } from "../pages/door.js";
import { el, fill } from "../shared/dom.js";
import { GAMES } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { say } from "../shared/words.js";

export async function open() {
  const [wanted, how] = location.hash.slice(1).split(".");
  const game = (GAMES.find(({ name }) => name === wanted) ?? GAMES[0]).name;
  const news = el("p", { role: "status" });
  await openPage(["pages/phrases.json"], () => [
    el(
      "article.sheet.narrow",
      {},
      el("h1", {}, say("play_now")),
      news,
      el("p.buttons", {}, el("a.button", { href: "/lobby" }, say("lobby"))),
    ),
  ]);
  fill(news, say("join.knocking"));
  new Door((words) => fill(news, el("span.trouble", {}, words))).knock(
    /^\d+$/.test(wanted) ? { type: "drop_in", code: wanted, watch: how === "watch" } : { type: "play", game },
  );
}
