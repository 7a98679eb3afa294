// /join takes a guest to a shared table, and /invite makes one. Either way, all that is needed is a name.

import { el, fill } from "../shared/dom.js";
import { GAMES } from "../shared/games.js";
import { openPage } from "../shared/page.js";
import { prefs, remember } from "../shared/prefs.js";
import { serverAnswers } from "../shared/trouble.js";
import { hasPhrase, say } from "../shared/words.js";

/** @typedef {import("../shared/protocol.js").Host | import("../shared/protocol.js").Join} Greeting */

const ANSWER_MS = 6000;
const RETRY_MS = 2000;
const hosting = location.pathname === "/invite";
const given = location.hash.slice(1).replaceAll("%20", " ");

const input = (attributes = {}) => /** @type {HTMLInputElement} */ (el("input", { required: true, ...attributes }));
const name = input({ id: "name", maxlength: 24, autocomplete: "given-name", value: prefs.name });
const code = input({ id: "code", inputmode: "numeric", autocomplete: "off", value: hosting ? "" : given });
const trouble = el("p.trouble", { role: "alert" });
let game = (GAMES.find(({ name }) => name === given) ?? GAMES[0]).name;
/** Gives up the knock in hand, if there is one. */
let stop = () => {};
let trying = "";

/**
 * Knocks, and goes to the table once it answers.
 * @param {Greeting} greeting
 * @param {boolean} quietly whether a refusal goes unsaid
 */
function knock(greeting, quietly = false) {
  stop();
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/table`);
  const heard = { code: greeting.type === "join" ? greeting.code : "", game: "" };
  let [timer, stopped] = [setTimeout(failed, ANSWER_MS), false];
  trying = JSON.stringify(greeting);

  function hangUp() {
    clearTimeout(timer);
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  function failed() {
    hangUp();
    fill(trouble, say("unreachable"));
    timer = setTimeout(async () => {
      const back = await serverAnswers();
      if (!stopped) back ? knock(greeting, quietly) : failed();
    }, RETRY_MS);
  }

  stop = () => {
    [stopped, trying] = [true, ""];
    hangUp();
  };
  socket.onopen = () => socket.send(JSON.stringify(greeting));
  socket.onclose = failed;
  socket.onmessage = ({ data }) => {
    /** @type {import("../shared/protocol.js").Reply} */
    const message = JSON.parse(data);
    if (message.type === "refused") {
      stop();
      const key = hasPhrase(`join.${message.code}`) ? `join.${message.code}` : "join.refused";
      return fill(trouble, !(quietly && message.code === "name_needed") && say(key));
    }
    if (message.type === "invitation") heard.code = message.code;
    if (message.type === "company") heard.game = message.game;
    if (!heard.code || !heard.game) return;
    clearTimeout(timer);
    socket.onclose = null;
    location.replace(`/${heard.game}/table#${heard.code}`);
  };
}

/** @param {Event} event */
function submit(event) {
  event.preventDefault();
  remember({ name: name.value });
  // A whole link may be pasted where the code goes.
  const digits = code.value
    .slice(code.value.lastIndexOf("#") + 1)
    .normalize("NFKC")
    .replace(/\D/g, "");
  /** @type {Greeting} */
  const greeting = hosting
    ? { type: "host", game, name: name.value }
    : { type: "join", code: digits, name: name.value };
  if (trying === JSON.stringify(greeting)) return;
  knock(greeting);
  fill(trouble, el("span.small", {}, say("join.knocking")));
}

/** @param {import("../shared/games.js").GameInfo} game */
function gameChoice({ name: choice, title }) {
  const radio = el("input", { type: "radio", name: "game", checked: choice === game });
  radio.addEventListener("change", () => {
    game = choice;
  });
  return el("label.rule-set", {}, radio, el("strong", {}, title));
}

addEventListener("hashchange", () => location.reload());

await openPage(["pages/phrases.json"], () => {
  const form = el(
    "form",
    {},
    hosting && el("fieldset", { "aria-label": say("invite.game") }, GAMES.map(gameChoice)),
    !hosting && el("label.option", {}, say("join.code"), code),
    el("label.option", {}, say("join.name"), name),
    trouble,
    el("button.button.main", { type: "submit" }, say(hosting ? "invite.make" : "join.sit")),
  );
  form.addEventListener("submit", submit);
  const [title, about] = hosting ? ["invite", "invite.about"] : ["join", "join.about"];
  return [el("article.sheet.narrow", {}, el("h1", {}, say(title)), el("p", {}, say(about)), form)];
});
if (!hosting && /^\d+$/.test(given)) knock({ type: "join", code: given }, true); // someone coming back needs no name
