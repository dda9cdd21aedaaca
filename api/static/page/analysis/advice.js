// The buttons that ask about the position: a hint, every move judged, the solution, and why it is
// lost.

import { app, changed, onChangeOfGame } from "../app.js";
import { nameableSpots, openNamer } from "../copy/namer.js";
import { mustNameFirst } from "../copy/unknown.js";
import { enable, field, get, onClick } from "../dom.js";
import { onTable } from "../game/input.js";
import { actionsOf, single } from "../game/moves.js";
import { actionInWords, cardsIn, counted } from "../words.js";
import { advise, consult } from "./consult.js";
import { instructedMoves } from "./instruction.js";
import { playBack } from "./playback.js";
import { longerThan } from "./verdict.js";

/** @typedef {import("../game/session.js").Session} Session */

const OUTCOMES = { solvable: "wins", unsolvable: "loses", unknown: "not known" };

/**
 * @param {Session} session @param {Move[]} moves @param {string} label @param {Verdict} [verdict]
 * @returns {Offer}
 */
function offerOf(session, moves, label, verdict) {
  const { step } = session;
  const play = () => {
    if (session.step !== step) return;
    for (const move of moves) session.play(single(move));
  };
  return { label, verdict, run: () => onTable(play) };
}

/** @param {Session} session */
async function hint(session) {
  const { step, game, now, hasUnknownCards, hasGoal } = session;
  const [unnamed] = nameableSpots(session);
  if (unnamed && mustNameFirst(now)) return openNamer(session, unnamed);
  const isFair = hasUnknownCards || (game.fair_hints && !app.isPeeking);
  // In a copied game, `??` already marks what the player has not seen, so no more is to be hidden.
  const fair = { ...session.positionRequest(step), peek: hasUnknownCards };
  const question = { verb: "hint", request: isFair ? fair : session.goalRequest(step) };
  const answer = await consult(session, question);
  const { move, text, win_chance } = answer;
  step.learnFromHint(answer);
  // In a game like Watch the card that moves lies face down, and a fair hint does not name it.
  const legal = move?.card
    ? move
    : now.legal_moves.find(({ from, to }) => from === move?.from && to === move.to);
  const caveat = isFair && hasGoal ? " A fair hint plays for a win, not for the goal." : "";
  const offers = legal ? [offerOf(session, instructedMoves(text, legal), "Play it")] : [];
  advise({ step, question, text: text + caveat, chance: win_chance, hinted: legal, offers });
}

/** @param {Session} session @param {number} [timeout] */
async function judgeMoves(session, timeout) {
  const { step, game } = session;
  const question = { verb: "hint", request: { ...session.goalRequest(step), all: true, timeout } };
  /** @type {{ verdict: Verdict, options: { move: Move, verdict: Verdict }[] }} */
  const { verdict, options } = await consult(session, question);
  step.learn({ verdict, seconds: timeout });
  for (const option of options.filter((each) => each.verdict !== "unknown")) {
    step.child(single(option.move)).learn({ verdict: option.verdict });
  }
  const [wins, open, losses] = ["solvable", "unknown", "unsolvable"].map((each) =>
    options.filter((option) => option.verdict === each),
  );
  const offers = [...wins, ...open, ...losses].map(({ move, verdict }) => {
    const label = `${actionInWords(single(move), game.places)}: ${OUTCOMES[verdict]}`;
    return offerOf(session, [move], label, verdict);
  });
  const longer = longerThan(timeout);
  if (open.length > 0 && longer) {
    offers.unshift({ label: "Judge for longer", run: () => judgeMoves(session, longer) });
  }
  const counts = [
    `${wins.length} ${wins.length === 1 ? "wins" : "win"}`,
    `${losses.length} ${losses.length === 1 ? "loses" : "lose"}`,
    ...(open.length > 0 ? [`${open.length} could not be decided in time`] : []),
  ];
  const listed = new Intl.ListFormat("en-GB").format(counts);
  const text = `Of ${counted(options.length, "move")}, ${listed}.`;
  advise({ step, question, text, options, offers });
}

/**
 * Adds a short winning line as a variation, and plays it back.
 * @param {Session} session @param {Move[]} opening the moves that the line must start with
 */
export async function showLine(session, opening = []) {
  const { step } = session;
  const request = { ...session.goalRequest(step), moves: [...step.moves, ...opening], par: true };
  const question = { verb: "solve", request };
  const { moves, runs, verdict } = await consult(session, question);
  if (!moves && opening.length === 0) {
    const text =
      verdict === "unknown"
        ? "The search ran out before it found a win."
        : "No line wins from here.";
    return advise({ step, question, text });
  }
  const end = session.addLine(
    step,
    [...opening.map(single), ...actionsOf(moves ?? [], runs)],
    "solver",
  );
  end.learn({ verdict });
  await playBack(session);
}

/** @param {Session} session */
async function explain(session) {
  const { step } = session;
  const question = { verb: "explain", request: session.positionRequest(step) };
  /**
   * @type {{ cards?: string[], text: string, steps?: string[], graph?: Record<string, string>[] }}
   */
  const { cards = [], text, steps = [], graph = [] } = await consult(session, question);
  /** @type {Advice["links"]} */
  const links = [];
  for (const { card, blocker, needs } of graph) {
    const [needed] = cardsIn(needs);
    if (needed) links.push({ from: card, to: needed, kind: "needs" });
    const held = needed ?? card;
    if (held !== blocker) links.push({ from: held, to: blocker, kind: "blocked" });
  }
  const blocking = [...cards, ...graph.map(({ blocker }) => blocker)];
  const revealed = [...blocking, ...links.map(({ to }) => to), ...cardsIn([text, ...steps].join())];
  advise({ step, question, text, steps, blocking, revealed, links });
}

onChangeOfGame((session) => {
  const { game, hasUnknownCards, isWon } = session;
  enable("hint", !isWon);
  for (const id of ["judge", "solution"]) enable(id, !isWon && !hasUnknownCards);
  get("peek-field").hidden = !game.fair_hints || hasUnknownCards;
  get("hint").textContent =
    game.fair_hints && !app.isPeeking && !hasUnknownCards ? "Fair hint" : "Hint";
});

onClick("hint", () => onTable(hint));
onClick("judge", () => onTable(judgeMoves));
onClick("solution", () => onTable(showLine));
onClick("explain", () => onTable(explain));
field("peek").checked = false; // a browser may restore it after a reload
get("peek").addEventListener("change", () => {
  app.isPeeking = field("peek").checked;
  changed();
});
