// One position at the table, with one best move to find.

import { el, fill } from "../shared/dom.js";
import { tool } from "../shared/frame.js";
import { prefs, remember } from "../shared/prefs.js";
import { later } from "../shared/screen.js";
import { number, say } from "../shared/words.js";
import { moveRow, reasonText } from "../table/advice.js";
import { celebrate } from "../table/motion.js";
import { sound } from "../table/sound.js";
import { askCoach, dealInAddress, mistakeName } from "./api.js";
import { addPanel, setTools, showTrouble, stateOf, toolLink } from "./study.js";

export { files } from "./study.js";

/**
 * @param {import("../table/types.js").Game} game
 * @returns {Promise<import("../table/types.js").Game | null>}
 */
export async function adapt(game) {
  const mined = /^#\d*$/.test(location.hash || "#") && Math.max(1, Number(location.hash.slice(1)));
  const found = await askCoach("coach/puzzle", mined ? { game: game.name, at: mined - 1 } : dealInAddress()).catch(
    showTrouble,
  );
  if (!found) return null;
  const puzzle = found;
  const [panel, said] = [addPanel(), el("div.said", { role: "status" })];
  /** @type {string} the last move tried */
  let tried = "";
  let shown = false;
  const reveal = tool("reveal", "key", "puzzle.show", () => {
    shown = true;
    draw();
  });
  const onward = [
    toolLink(`/${game.name}/practice#${puzzle.deal}.${puzzle.position.seat}.9999`, "play", "puzzle.play_on"),
  ];
  if (mined) onward.push(toolLink(`#${(mined % puzzle.of) + 1}`, "next", "puzzle.next"));
  const back = toolLink("/puzzles", "list", "puzzles");
  setTools(back, reveal);

  function draw() {
    const solved = puzzle.answers.includes(tried);
    const answer = solved ? tried : puzzle.answers[0];
    const gain = say(mined ? "puzzle.margin" : "puzzle.margin.own", {
      coins: number(Math.round(puzzle.margin * 10) / 10),
    });
    if (solved || shown) {
      const verdict = el("span.grade", {}, say(solved ? "puzzle.right" : "puzzle.answer"));
      fill(
        said,
        el(
          "p",
          {},
          verdict,
          " ",
          moveRow(game, answer, puzzle.position.frames[0].scene),
          `. ${reasonText(game, puzzle.reasons[answer])} ${gain}`,
        ),
      );
    } else if (tried) {
      const fact = puzzle.reasons[tried];
      fill(
        said,
        el(
          "p",
          {},
          el("span.grade.mistake", {}, say("puzzle.wrong")),
          ` ${fact?.of_best ? "" : reasonText(game, fact)}`,
        ),
      );
    } else fill(said, el("p", {}, say(`theme.${puzzle.theme}.ask`)));
    if ((solved || shown) && reveal.isConnected) {
      const focused = document.activeElement === reveal;
      setTools(back, ...onward);
      if (focused) onward[0].focus();
    }
    fill(
      panel,
      el(
        "h2",
        { id: "study-title" },
        [
          mined && say("puzzle", { count: mined }),
          say(`theme.${puzzle.theme}`),
          mined && say(`difficulty.${puzzle.difficulty}`),
        ]
          .filter(Boolean)
          .join(" · "),
      ),
      said,
    );
  }

  /** @param {string} move */
  function attempt(move) {
    tried = move;
    draw();
    if (!puzzle.answers.includes(move)) return sound("refuse");
    sound("win");
    if (shown) return;
    celebrate();
    const name = mined ? `${game.name} ${mined}` : mistakeName(dealInAddress());
    remember({ solved: [...new Set([...(prefs.solved ?? []), name])] });
  }

  return {
    ...game,
    path: `${game.name}/puzzle`,
    passesByItself: () => false,
    drawCentre(state, select) {
      game.drawCentre(state, select);
      draw();
    },
    source(receive) {
      const show = () => later(() => receive(stateOf(puzzle.position, 0, 1)));
      show();
      return {
        send(message) {
          if (message.type === "move") attempt(message.move);
          show();
        },
      };
    },
  };
}
