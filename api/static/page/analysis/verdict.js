// The verdict light, which shows whether the game can still be won.

import { changed, onChange, onChangeOfGame, onRest, playing } from "../app.js";
import { attempt, field, get, isAbort, onClick, write } from "../dom.js";
import { onTable } from "../game/input.js";
import { single } from "../game/moves.js";
import { ask } from "../server/api.js";
import { inPlainWords } from "../server/plain_words.js";
import { readStored, store } from "../stored.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../game/step.js").Step} Step */

/** The timeouts of the first and the second press of "Search longer". */
const LONGER_SECONDS = [60, 300];
/** @type {Record<string, string>} */
const REASONS = {
  cancelled: "the search was stopped",
  memory: "the search ran out of memory",
};

/**
 * The search that is under way.
 * @type {{ step: Step, search: AbortController, seconds?: number } | undefined}
 */
let solving;

/** The next timeout after one of so many seconds, or undefined if that was the longest. */
export const longerThan = (seconds = 0) => LONGER_SECONDS.find((each) => each > seconds);

/** @param {Session} session */
export const showsVerdicts = (session) => field("light").checked && !session.hasUnknownCards;

/** The request whose answer the light shows. @param {Session} session @returns {Question} */
export function verdictQuestion(session) {
  const { shown } = session;
  if (session.hasUnknownCards) return { verb: "deal", request: session.positionRequest(shown) };
  const timeout = solving?.seconds ?? shown.finding?.seconds;
  return { verb: "solve", request: { ...session.goalRequest(shown), timeout } };
}

/** @param {Session} session @param {number} [seconds] */
async function solve(session, seconds) {
  const { step } = session;
  solving?.search.abort();
  const own = { step, seconds, search: new AbortController() };
  solving = own;
  changed();
  try {
    const request = { ...session.goalRequest(step), timeout: seconds };
    const { verdict, reason, moves, note } = await ask("solve", request, own.search);
    // The note on a loss may say that the app which the deal comes from has other rules.
    if (note) session.note = inPlainWords(note);
    step.learn({ verdict, reason, seconds });
    // As long as the player follows the winning line, no other search is needed.
    if (moves?.length) step.descendant(moves.map(single)).learn({ verdict });
  } catch (error) {
    if (solving !== own) return;
    step.learn({ verdict: "unknown", reason: "cancelled", seconds: step.finding?.seconds });
    if (!isAbort(error)) throw error;
  } finally {
    if (solving === own) solving = undefined;
    changed();
  }
}

/** @param {Session} session @returns {[Verdict | "", string]} */
function lightOfCopiedGame({ shown, now }) {
  const hasNoMove = shown.isLoaded && now.legal_moves.length === 0 && !now.to_name?.length;
  const isLost = hasNoMove || shown.path.some((step) => step.isLost);
  if (isLost && field("light").checked) return ["unsolvable", "This game is lost"];
  return ["", "Some cards are unknown"];
}

/** @param {Session} session @returns {[Verdict | "", string]} */
function lightOf(session) {
  const { shown, root, hasGoal } = session;
  const { verdict } = shown;
  if (session.isWon) return ["solvable", hasGoal ? "The goal is met" : "Won!"];
  if (session.hasUnknownCards) return lightOfCopiedGame(session);
  if (!showsVerdicts(session)) return ["", "The verdict is hidden"];
  if (solving?.seconds) return ["", `Searching for up to ${solving.seconds} seconds…`];
  if (!verdict) return ["", "Solving…"];
  if (verdict === "unknown") {
    const why = REASONS[shown.finding?.reason ?? ""] ?? "the search ran out of time";
    return [verdict, `Not known: ${why}`];
  }
  const isAboutDeal = shown === root || root.verdict === "unsolvable";
  const ofDeal = { solvable: "can", unsolvable: "cannot" };
  const ofPlay = { solvable: "can still", unsolvable: "can no longer" };
  const can = (isAboutDeal ? ofDeal : ofPlay)[verdict];
  if (hasGoal) return [verdict, `The goal ${can} be met`];
  return [verdict, `${isAboutDeal ? "This deal" : "It"} ${can} be won`];
}

/** @param {Session} session */
function show(session) {
  const [verdict, text] = lightOf(session);
  const { reason, seconds } = session.shown.finding ?? {};
  get("status").dataset.verdict = verdict;
  write("verdict-text", text);
  get("longer").hidden = verdict !== "unknown" || reason === "memory" || !longerThan(seconds);
  get("explain").hidden = verdict !== "unsolvable" || session.hasGoal || session.hasUnknownCards;
}

function dropStaleSearch() {
  const session = playing();
  if (session && session.step === solving?.step && showsVerdicts(session)) return;
  solving?.search.abort();
  solving = undefined;
}

onChange(dropStaleSearch, "status");
onChangeOfGame(show, "status");
onRest((session) => {
  const { step } = session;
  if (solving || !step.isLoaded) return;
  if (session.isWon) step.learn({ verdict: "solvable" });
  if (showsVerdicts(session) && !step.verdict) attempt(() => solve(session));
});

field("light").checked = !readStored("hides-verdict");
get("light").addEventListener("change", () => {
  store("hides-verdict", !field("light").checked);
  changed();
});
onClick("longer", () =>
  onTable((session) => {
    const { verdict = "unknown", finding } = session.step;
    return verdict === "unknown" && solve(session, longerThan(finding?.seconds));
  }),
);
