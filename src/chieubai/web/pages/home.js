// Draws the home page: the player's unfinished deals and tables, the shelf of games, and today's deal and puzzle.

import { migrateSheets } from "../scoresheet/migrate.js";
import { GAMES, IS_APP, SCREENS } from "../shared/app-config.js";
import { backend } from "../shared/backend.js";
import { el, fill } from "../shared/dom.js";
import { say } from "../shared/i18n.js";
import { savePrefs } from "../shared/prefs.js";
import { openPage } from "../shared/text-page.js";
import { chosenVariant, coverFan, covers, loadCovers, playNowAddress } from "./game-covers.js";
import { pageCard } from "./link-card.js";
import { PlayersTables } from "./players-tables.js";
import { resumeLinks } from "./resume-links.js";
import { TodayCard } from "./today-card.js";

export async function open() {
  // The sooner that a server has this browser's score sheets, the sooner they outlast a change of its address.
  if (!IS_APP) migrateSheets();
  const [tables, today] = [new PlayersTables(), new TodayCard()];
  const draw = () => {
    const known = tables.toShow();
    const rulesOf = (/** @type {string} */ name) => known.own.find(({ game }) => game === name)?.settings.rules;
    return [
      el("h1.welcome", {}, say("home.title")),
      resumeLinks(known),
      el(
        "div.games",
        {},
        GAMES.map((game) => gameOnShelf(game, rulesOf(game.name))),
      ),
      el("div.beside-shelf", {}, today.draw(), pageCard("invite", "people"), backend.homeNote?.()),
      el("p.promise", {}, say("play_money")),
    ];
  };
  const files = [...(await loadCovers()), "pages/phrases.json", "pages/resume-links.css", "pages/home.css"];
  tables.onChange(await openPage(files, draw, tables.soon));
}

/**
 * Draws one game: its fan, its description, and the ways to play it.
 * @param {import("../shared/app-config.js").GameInfo} game
 * @param {string | undefined} rules those of the player's own table
 */
function gameOnShelf({ name, title }, rules) {
  const [about, buttons] = [el("p.about"), el("div.play-buttons")];
  const show = (/** @type {string | undefined} */ variant) => {
    fill(about, say(variant ? `home.${name}.${variant}.about` : `home.${name}.about`));
    fill(buttons, playButtons(name, title, variant));
  };
  const [variants, chosen] = [covers[name].variants?.names, chosenVariant(name, rules)];
  show(chosen);
  return el(
    "section.game.woven",
    {},
    coverFan(name),
    el("h2", { lang: "vi" }, title),
    about,
    variants && variantChoice(name, variants, chosen, show),
    buttons,
  );
}

/**
 * Creates the buttons to play with CPUs and, on a server, with people.
 * @param {string} game
 * @param {string} title
 * @param {string} [variant] the chosen one, if the game has several
 */
function playButtons(game, title, variant) {
  const strangers = [
    say("play_now"),
    el("span.unseen", {}, ` ${title}`),
    el("small", {}, ` ${say("home.with_people")}`),
  ];
  return [
    el("a.button.main", { href: `/${game}` }, el("span", {}, say("home.play"), el("span.game-name", {}, ` ${title}`))),
    "/play" in SCREENS && el("a.button.play-now", { href: playNowAddress(game, variant) }, strangers),
  ];
}

/**
 * Creates the radio buttons that choose a variant. The table applies the choice when it is next opened.
 * @param {string} game
 * @param {string[]} variants
 * @param {string | undefined} chosen
 * @param {(variant: string) => void} onChosen
 */
function variantChoice(game, variants, chosen, onChosen) {
  const choice = (/** @type {string} */ variant) => {
    const radio = el("input", { type: "radio", name: `way-${game}`, value: variant, checked: variant === chosen });
    radio.addEventListener("change", () => {
      savePrefs({ [`way.${game}`]: variant });
      onChosen(variant);
    });
    return el("label", {}, radio, say(`home.${game}.${variant}`));
  };
  return el("fieldset.switch", { "aria-label": say("home.way") }, variants.map(choice));
}
