// The review: marks each move of the line, flags the one that lost, and offers the better line.

import { onChangeOfGame, onRest } from "../app.js";
import { attempt, enable, onClick } from "../dom.js";
import { inTurn } from "../game/input.js";
import { showLine } from "./advice.js";
import { advise, consult } from "./consult.js";

/** @typedef {import("../game/session.js").Session} Session */
/** @typedef {import("../game/step.js").Step} Step */
/**
 * @typedef {{ move: Move, verdict: Verdict, judgement: Judgement, text: string,
 *   better?: Move }} JudgedMove
 */

/** A run is judged by the worst of its moves. @type {Judgement[]} */
const WORST_FIRST = ["losing", "wasteful", "unknown", "too_late", "safe"];

/** The request behind each session's marks. @type {WeakMap<Session, Question>} */
const questions = new WeakMap();

/** @param {Session} session */
export const canReview = (session) => session.line.length > 1 && !session.hasUnknownCards;

/**
 * @param {Session} session
 * @returns {Promise<[Step | undefined, string]>} the step that lost, if any did, and the summary
 */
async function markLine(session) {
  const [root, ...steps] = session.line;
  const question = { verb: "review", request: { ...session.goalRequest(root.end), all: true } };
  questions.set(session, question);
  /** @type {{ analysis: JudgedMove[], text: string, summary: { text: string } }} */
  const { analysis, text, summary } = await consult(session, question, false);
  if (analysis[0].judgement === "too_late") root.learn({ verdict: "unsolvable" });
  if (analysis[0].judgement === "losing") root.learn({ verdict: "solvable" });
  for (const step of steps) {
    const judged = analysis.slice(step.made - step.action.moves.length, step.made);
    const [worst] = WORST_FIRST.flatMap((kind) => judged.filter((each) => each.judgement === kind));
    const before = step.action.moves.slice(0, judged.indexOf(worst));
    step.remark = { ...worst, better: worst.better && [...before, worst.better] };
    const { verdict } = judged[judged.length - 1];
    if (verdict !== "unknown") step.learn({ verdict });
  }
  session.isReviewed = true;
  session.revision++;
  return [steps.find((step) => step.remark?.judgement === "losing"), `${text} ${summary.text}`];
}

/** @param {Session} session @param {boolean} goesToLosingMove */
async function review(session, goesToLosingMove = true) {
  const askedAt = session.step;
  const [losing, text] = await markLine(session);
  // The player may have gone on meanwhile, and is then left where they are.
  if (losing && goesToLosingMove && session.step === askedAt) session.goTo(losing);
  const offers = losing ? offersFor(session, losing) : [];
  advise({ step: session.step, question: questions.get(session), text, offers });
}

/** @param {Session} session @param {Step} step @returns {Offer[]} */
function offersFor(session, { parent, remark }) {
  if (!parent || !remark?.better) return [];
  const run = () =>
    inTurn(() => {
      session.goTo(parent);
      return showLine(session, remark.better);
    });
  return [{ label: "Play the better line", run }];
}

/**
 * The review's remark on the move that led to the position on the table, if that was a bad move.
 * @param {Session} session @returns {Advice | undefined}
 */
export function adviceFromReview(session) {
  const step = session.shown;
  if (!step.remark || !["losing", "wasteful"].includes(step.remark.judgement)) return undefined;
  return {
    step,
    question: questions.get(session),
    text: step.remark.text,
    offers: offersFor(session, step),
  };
}

onChangeOfGame((session) => enable("review", canReview(session)));
onClick("review", () => inTurn(review));
// The marks are not saved or shared, since a later solver may know better. When a reviewed game is
// opened, it is reviewed again.
onRest((session) => {
  if (session.isReviewed && !questions.has(session) && canReview(session)) {
    attempt(() => review(session, false));
  }
});
