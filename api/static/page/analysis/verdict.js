// The light: whether the game can still be won. Also the par, and whether the game is stuck.

import { changed, onChangeOfGame, onRest, playing } from "../app.js";
import { mustNameFirst } from "../copy/unknown.js";
import { attempt, field, get, isAbort, onClick, write } from "../dom.js";
import { single } from "../game/moves.js";
import { ask } from "../server/api.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../game/step.js").Step} Step */

/** Each press of "Search longer" takes the next. */
export const LONGER_SECONDS = [60, 300];
/** Progress is mostly a few moves away, and a stuck game mostly has few positions left. */
const STUCK_NODES = 20_000;
/** @type {Record<string, string>} */
const REASONS = {
  cancelled: "Not known: the search was stopped",
  memory: "Not known: the search ran out of memory",
};

/** The search for a verdict that is under way. @type {{ step: Step, search: AbortController, seconds?: number } | undefined} */
let solving;
/** The steps that have been asked whether they are stuck, and the sessions asked for their par. */
const asked = new WeakSet();

const isLit = () => field("light").checked;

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
    const {
      verdict,
      reason,
      moves = [],
    } = await ask("solve", verdictQuestion(session).request, own.search);
    step.learn({ verdict, reason, seconds });
    // As long as the player follows this line, no other search is needed.
    if (moves.length > 0) moves.map(single).reduce(childOf, step).learn({ verdict });
  } catch (error) {
    if (solving !== own) return;
    step.learn({ verdict: "unknown", reason: "cancelled", seconds: step.finding?.seconds });
    if (!isAbort(error)) throw error;
  } finally {
    if (solving === own) solving = undefined;
    changed();
  }
}

/** @param {Step} step @param {Action} action */
const childOf = (step, action) => step.child(action);

/** @param {Session} session @param {Step} step */
async function findWhetherStuck(session, step) {
  const request = { ...session.positionRequest(step), max_nodes: STUCK_NODES };
  step.isStuck = (await ask("hint", request, undefined, false)).stuck;
  changed();
}

/** @param {Session} session */
async function findPar(session) {
  const request = { ...session.goalRequest(session.root), par: true };
  session.par = (await ask("solve", request, undefined, false)).length ?? null;
  changed();
}

/** @param {object} subject @param {() => unknown} action */
function once(subject, action) {
  if (asked.has(subject)) return;
  asked.add(subject);
  attempt(action);
}

onRest((session) => {
  const { step, root, now, hasUnknownCards } = session;
  if (solving || !step.isLoaded) return;
  if (session.isWon) step.learn({ verdict: "solvable" });
  const mayJudge = isLit() && !hasUnknownCards;
  if (mayJudge && !step.verdict) return attempt(() => solve(session));
  // A par would tell a player who has hidden the verdict that the deal can be won.
  const mayShowPar = mayJudge || session.isWon || session.start.label.daily;
  if (mayShowPar && !hasUnknownCards && root.verdict !== "unsolvable")
    once(session, () => findPar(session));
  const mayBeStuck = step.verdict !== "solvable" && now.legal_moves.length > 0 && !now.won;
  if (mayBeStuck && !mustNameFirst(now)) once(step, () => findWhetherStuck(session, step));
});

/** @param {Session} session @returns {[Verdict | "", string]} */
function lightOf(session) {
  const { shown, hasGoal } = session;
  const verdict = shown.verdict;
  if (session.isWon) return ["solvable", hasGoal ? "The goal is met" : "Won!"];
  if (session.hasUnknownCards) return ["", "Some cards are unknown"];
  if (!isLit()) return ["", "The verdict is hidden"];
  if (solving?.seconds) return ["", `Searching for up to ${solving.seconds} seconds…`];
  if (!verdict) return ["", "Solving…"];
  if (verdict === "unknown") {
    return [
      verdict,
      REASONS[shown.finding?.reason ?? ""] ?? "Not known: the search ran out of time",
    ];
  }
  const isWinnable = verdict === "solvable";
  const can = shown.made > 0 ? ["can no longer", "can still"] : ["cannot", "can"];
  const [subject, won] = hasGoal
    ? ["The goal", "met"]
    : [shown.made > 0 ? "It" : "This deal", "won"];
  const wasNeverWinnable = session.root.verdict === "unsolvable";
  if (wasNeverWinnable && !hasGoal) return [verdict, "This deal cannot be won"];
  return [verdict, `${subject} ${can[Number(isWinnable)]} be ${won}`];
}

/** More time helps only if time is what ran out. @param {Finding} [finding] */
const longerThan = (finding) =>
  finding?.reason === "memory"
    ? undefined
    : LONGER_SECONDS.find((each) => each > (finding?.seconds ?? 0));

onChangeOfGame((session) => {
  if (solving && (solving.step !== session.step || !isLit())) {
    solving.search.abort();
    solving = undefined;
  }
  const [verdict, text] = lightOf(session);
  get("status").dataset.verdict = verdict;
  write("verdict-text", text);
  get("longer").hidden = verdict !== "unknown" || !longerThan(session.shown.finding);
  get("explain").hidden = verdict !== "unsolvable" || session.hasGoal;
}, "status");

field("light").checked = localStorage.getItem("light") !== "off";
get("light").addEventListener("change", () => {
  localStorage.setItem("light", isLit() ? "on" : "off");
  changed();
});
onClick("longer", () => {
  const session = playing();
  return session && solve(session, longerThan(session.step.finding));
});
