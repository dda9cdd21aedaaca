// Fetches the positions of a session before they are needed, so that no move waits for the server.

import { app, changed, onChangeOfGame, onRest } from "../app.js";
import { say, textOf } from "../dom.js";
import { ask } from "../server/api.js";
import { inPlainWords } from "../server/plain_words.js";
import { single } from "./moves.js";

/** @typedef {import("./session.js").Session} Session */
/** @typedef {import("./step.js").Step} Step */

/** The most positions that `deal` gives in one `history`. */
const LONGEST_HISTORY = 250;
/** The positions of this many steps before and after the current one are fetched ahead of need. */
const STEPS_READY = 60;

/** The sessions that have a request under way. @type {WeakSet<Session>} */
const loading = new WeakSet();

/** The step nearest to the current one that lacks its moment. @param {Session} session */
function nearestMissing({ line, step }) {
  const distance = (/** @type {Step} */ each) => Math.abs(each.depth - step.depth);
  const near = line.slice(Math.max(step.depth - STEPS_READY, 0), step.depth + STEPS_READY);
  return near.filter((each) => !each.isLoaded).sort((a, b) => distance(a) - distance(b))[0];
}

/**
 * Loads the step, and as many others of its line as fit into the request.
 * @param {Session} session @param {Step} needed
 */
export async function load(session, needed) {
  const lacking = session.line.filter((step) => step === needed || !step.isLoaded);
  const last = lacking.findLast((step) => step.made < needed.made + LONGEST_HISTORY) ?? needed;
  const steps = lacking.filter(
    (step) => step.made <= last.made && step.made > last.made - LONGEST_HISTORY,
  );
  const history = last.made - steps[0].made + 1;
  const { cards, terms } = session.start;
  const answer = await ask("deal", {
    ...session.positionRequest(last),
    goal: terms.goal,
    scoring: terms.scoring,
    history,
    ahead: last.ahead === "wanted",
  });
  if (cards !== session.start.cards) return; // A card has been named meanwhile.
  for (const step of steps) keep(step, answer.history[step.made - steps[0].made]);
  if (answer.ahead) keepAhead(last, answer.ahead);
  Object.assign(session, { note: answer.note, unseen: answer.unseen ?? [] });
}

/** @param {Step} step @param {Moment} moment */
function keep(step, moment) {
  if (!step.isLoaded) Object.assign(step, { moment, isLoaded: true });
}

/** @param {Step} from @param {(Moment & { moves: Move[] })[]} moments */
function keepAhead(from, moments) {
  for (const moment of moments) {
    const text = JSON.stringify(moment.moves);
    const run = from.moment?.runs?.find(({ moves }) => JSON.stringify(moves) === text);
    keep(from.descendant(run ? [run] : moment.moves.map(single)), moment);
  }
  from.ahead = "loaded";
}

/**
 * Cuts the line at its first illegal move, and says what was cut. A link may be damaged, the rules
 * may have changed, or a card may have been named that forbids an earlier move.
 * @param {Session} session
 */
export async function cutIllegalMoves(session) {
  const { line } = session;
  const end = line[line.length - 1];
  if (end.made === 0) return "";
  const { index, why } = await ask("verify", session.positionRequest(end));
  const illegal = line.find((step) => step.made >= index);
  if (!illegal) return "";
  session.cut(illegal);
  return `The line ends before move ${index} of ${end.made}: ${inPlainWords(why)}.`;
}

/** @param {Session} session */
async function loadAllNeeded(session) {
  const wanted = () => (session.step.ahead === "wanted" ? session.step : undefined);
  for (;;) {
    const needed = nearestMissing(session) ?? wanted();
    if (!needed || session !== app.session) return;
    const cut = await load(session, needed).catch(async (error) => {
      const cut = await cutIllegalMoves(session);
      if (!cut) throw error;
      return cut;
    });
    changed();
    if (cut) say(cut, true);
  }
}

/** @param {Session} session */
async function keepReady(session) {
  if (loading.has(session) || session.isStalled) return;
  loading.add(session);
  try {
    await loadAllNeeded(session);
  } catch (error) {
    session.isStalled = true;
    session.goTo(session.shown);
    app.isPlayingBack = false;
    changed();
    say(textOf(error), true);
  }
  loading.delete(session);
}

onChangeOfGame(keepReady);
onRest((session) => {
  if (session.step.ahead === "unwanted") session.step.ahead = "wanted";
  keepReady(session);
});
