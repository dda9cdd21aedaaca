// The notice over the table when a game has ended: it is won, or stuck.

import { canReview } from "../analysis/review.js";
import { app, changed, onChange, playing } from "../app.js";
import { get, onClick, write } from "../dom.js";
import { counted } from "../words.js";

/** The step at which the player has closed it. @type {unknown} */
let closedAt;

/**
 * The notice's class, title and text, or nothing if the game goes on.
 * @param {import("../game/session.js").Session} session @returns {[string, string, string] | []}
 */
function endingOf(session) {
  const { shown, now, par, start, hasGoal } = session;
  if (session.isWon) {
    const praise = hasGoal ? "Goal met!" : "You won!";
    const title = shown.by === "solver" ? "Solved" : praise;
    const figures = [
      counted(shown.made, "move"),
      shown.by !== "solver" && par && `par ${par}`,
      now.score !== undefined && `score ${now.score}`,
    ];
    return ["won", title, figures.filter(Boolean).join(" · ")];
  }
  const limit = start.terms.max_moves;
  if (limit && shown.made >= limit) return ["stuck", "Out of moves", `The goal allows ${limit}.`];
  if (now.legal_moves.length === 0 && !now.to_name) return ["stuck", "Stuck", "No move is left."];
  return shown.isStuck ? ["stuck", "Stuck", "No more moves make progress."] : [];
}

onChange(() => {
  const session = playing();
  const isInTheWay = session && (closedAt === session.shown || app.advice?.step === session.shown);
  const [kind = "", title = "", text = ""] = session && !isInTheWay ? endingOf(session) : [];
  get("notice").hidden = !kind;
  get("notice").className = kind;
  write("notice-title", title);
  write("notice-text", text);
  get("notice-review").hidden = !session || !canReview(session);
}, "overlays");

onClick("notice-close", () => {
  closedAt = playing()?.shown;
  changed();
});
onClick("notice-deal", () => get("new-deal").click());
onClick("notice-review", () => get("review").click());
