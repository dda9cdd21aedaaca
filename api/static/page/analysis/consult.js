// Asks for advice about the position on the table, and shows the answer in words.

import { app, changed, onChangeOfGame } from "../app.js";
import { get, make, makeButton, onClick, write } from "../dom.js";
import { ask } from "../server/api.js";
import { adviceFromReview } from "./review.js";
import { showsVerdicts } from "./verdict.js";

/** @typedef {import("../game/session.js").Session} Session */

/**
 * The question that is waiting for its answer.
 * @type {{ start: Start, step?: unknown, search: AbortController } | undefined}
 */
let pending;
/** What the panel was last filled from. @type {unknown} */
let shown;

/**
 * Asks a question, which is cancelled if another is asked or the player goes to another position.
 * @param {Session} session @param {Question} question
 * @param {boolean} isAboutStep false if it is about the whole game, and so outlasts a move
 */
export async function consult(session, question, isAboutStep = true) {
  pending?.search.abort();
  const step = isAboutStep ? session.step : undefined;
  const own = { start: session.start, step, search: new AbortController() };
  pending = own;
  app.advice = undefined;
  changed();
  try {
    return await ask(question.verb, question.request, own.search);
  } finally {
    if (pending === own) pending = undefined;
    changed();
  }
}

/** @param {Advice} advice */
export function advise(advice) {
  app.advice = advice;
  changed();
}

/** The advice on screen. @param {Session} session */
export const adviceFor = (session) =>
  app.advice?.step === session.shown ? app.advice : adviceFromReview(session);

/**
 * A fair hint's chance to win. It must not seem to contradict the verdict, which may come later.
 * @param {Session} session @param {Advice} advice
 */
function chanceInWords(session, { chance, step }) {
  if (!chance) return "";
  const about = chance > 0.99 ? "over 99%" : `about ${Math.max(Math.round(100 * chance), 1)}%`;
  const isShownLost = showsVerdicts(session) && !session.hasGoal && step.verdict === "unsolvable";
  if (!isShownLost) return ` Following hints wins ${about} of the time.`;
  const why = "This one is lost, but only its hidden cards show that.";
  return ` Of the deals that look like this one, hints win ${about}. ${why}`;
}

onChangeOfGame((session) => {
  const hasMovedOn = pending?.step && pending.step !== session.step;
  if (hasMovedOn || pending?.start !== session.start) {
    pending?.search.abort();
    pending = undefined;
  }
  if (app.advice?.step !== session.step) app.advice = undefined;
  const advice = adviceFor(session);
  get("advice").hidden = !advice && !pending;
  const placeholder = pending ? "Thinking…" : "";
  write("advice-text", advice ? advice.text + chanceInWords(session, advice) : placeholder);
  // The buttons are made again only for other advice, or they would lose the keyboard's focus.
  const source = advice && (app.advice ?? advice.step.remark);
  if (shown === source) return;
  shown = source;
  get("offers").replaceChildren(...(advice?.offers ?? []).map(makeButton));
  get("steps").replaceChildren(...(advice?.steps ?? []).map((step) => make("li", {}, step)));
  get("legend").hidden = !advice?.links?.length;
  get("detail").hidden = !advice?.steps?.length;
  get("advice-close").hidden = !app.advice;
});

onClick("advice-close", () => {
  app.advice = undefined;
  changed();
});
