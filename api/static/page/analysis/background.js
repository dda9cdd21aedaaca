// What the page asks the server by itself: the deal's par, and whether the game is stuck.
// If the verdict is shown, they wait for it.

import { app, changed, onChange, onRest } from "../app.js";
import { mustNameFirst } from "../copy/unknown.js";
import { attempt } from "../dom.js";
import { ask } from "../server/api.js";
import { showsVerdicts } from "./verdict.js";

/** @typedef {import("../game/session.js").Session} Session */

/** A small budget is enough: progress is usually near, and a stuck game has few positions left. */
const STUCK_NODES = 20_000;

/**
 * The start that the searches are about, and the subjects that have been asked about. The searches
 * are cancelled when the start changes, as it does with another deal or when a card is named.
 * @type {{ start?: Start, search: AbortController, asked: Set<unknown> }}
 */
let current = { search: new AbortController(), asked: new Set() };

/** @param {unknown} subject @param {Question} question @param {(answer: any) => void} keep */
function askOnce(subject, { verb, request }, keep) {
  if (current.asked.has(subject)) return;
  current.asked.add(subject);
  attempt(async () => {
    keep(await ask(verb, request, current.search, false));
    changed();
  });
}

/** @param {Session} session */
function findPar(session) {
  // A par would tell a player who has hidden the verdict that the deal can be won.
  const isKnownToWin = session.isWon || session.start.label.daily;
  if (!showsVerdicts(session) && (!isKnownToWin || session.hasUnknownCards)) return;
  const { verdict = "solvable" } = session.root;
  if (session.par !== undefined || verdict !== "solvable") return;
  const request = { ...session.goalRequest(session.root), par: true };
  askOnce(session, { verb: "solve", request }, ({ length = null }) => {
    session.par = length;
  });
}

/** @param {Session} session */
function findWhetherStuck(session) {
  const { step, now } = session;
  if (step.verdict === "solvable" || now.won || mustNameFirst(now)) return;
  if (step.isStuck !== undefined || now.legal_moves.length === 0) return;
  const request = { ...session.positionRequest(step), max_nodes: STUCK_NODES };
  askOnce(step, { verb: "hint", request }, (answer) => step.learnFromHint(answer));
}

onChange(() => {
  if (current.start === app.session?.start) return;
  current.search.abort();
  current = { start: app.session?.start, search: new AbortController(), asked: new Set() };
});
onRest((session) => {
  const { step } = session;
  if (!step.isLoaded || (showsVerdicts(session) && !step.verdict)) return;
  findPar(session);
  findWhetherStuck(session);
});
