// Draws /me: the player's face, and the ways to their results and their data.

import { OFFERS_APP, SCREENS } from "../shared/app-config.js";
import { button, el } from "../shared/dom.js";
import { facePicker } from "../shared/face-picker.js";
import { say } from "../shared/i18n.js";
import { showPrivateLink } from "../shared/private-link-dialog.js";
import { openPage } from "../shared/text-page.js";
import { cardContent, linkCard, pageCard } from "./link-card.js";

export async function open() {
  await openPage(["pages/phrases.json", "pages/panels.css"], () => [
    el(
      "article.sheet",
      {},
      el("h1", {}, say("me")),
      el("section", {}, el("h2", {}, say("face")), facePicker()),
      el(
        "div.link-cards",
        {},
        pageCard("progress", "chart", true),
        pageCard("deals", "list"),
        pageCard("profile", "person"),
        pageCard("device", "phone"),
        "/link" in SCREENS &&
          button(".link-card", {}, showPrivateLink, cardContent("key", say("link"), say("card.link"))),
        OFFERS_APP && linkCard("/app/", "phone", say("home.app")),
      ),
    ),
  ]);
}
