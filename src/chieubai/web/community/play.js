// Takes the player to a table of strangers: /play#GAME or /play#GAME.RULE_SET finds one, and /play#CODE or
// /play#CODE.watch goes to one from the lobby.

import { JoinRequest } from "../pages/join-request.js";
import { GAMES } from "../shared/app-config.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { openPage } from "../shared/text-page.js";

export async function open() {
  const [wanted, how] = location.hash.slice(1).split(".");
  const game = (GAMES.find(({ name }) => name === wanted) ?? GAMES[0]).name;
  const statusLine = el("p", { role: "status" });
  await openPage(["pages/phrases.json"], () => [
    el(
      "article.sheet.narrow",
      {},
      el("h1", {}, say("play_now")),
      statusLine,
      el("p.buttons", {}, el("a.button", { href: "/lobby" }, say("lobby"))),
    ),
  ]);
  fill(statusLine, say("join.knocking"));
  new JoinRequest((words) => fill(statusLine, el("span.error", {}, words))).send(
    /^\d+$/.test(wanted)
      ? { type: "drop_in", code: wanted, watch: how === "watch" }
      : { type: "play", game, rule_set: how },
  );
}
