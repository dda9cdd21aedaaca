// Draws a result of `tricks` or `melds`: rows of cards, each card with its value under it.

import { attempt, make } from "../dom.js";
import { makeCard } from "../table/cards.js";
import { cardInShort, cardInWords, counted, SUIT_NAMES } from "../words.js";

/** @typedef {{ value?: string, isBest?: boolean, play?: () => unknown }} Mark */

/** @param {string[]} cards */
const inShort = (cards) => cards.map(cardInShort).join(" ");

/** @param {string} card @param {Mark} mark */
function makeMarkedCard(card, { value = "", isBest = false, play }) {
  const face = makeCard(card);
  face.ariaLabel = [cardInWords(card), value, isBest && "best"].filter(Boolean).join(", ");
  face.disabled = !play;
  if (play) face.onclick = () => attempt(play);
  return make(
    "li",
    { className: isBest ? "best" : "" },
    face,
    make("b", { ariaHidden: "true" }, value),
  );
}

/**
 * @param {string} title @param {string[][]} groups
 * @param {(card: string) => Mark} markOf
 */
function makeRow(title, groups, markOf = () => ({})) {
  const lists = groups
    .filter((cards) => cards.length > 0)
    .map((cards) => make("ul", {}, ...cards.map((card) => makeMarkedCard(card, markOf(card)))));
  const row = make("section", {}, make("h3", {}, title), make("div", {}, ...lists));
  row.hidden = lists.length === 0;
  return row;
}

/** @param {Valued} valued @param {boolean} isEstimate */
function pointsInShort({ points, low, high }, isEstimate) {
  if (points === null) return `${low}–${high}`;
  return isEstimate ? points.toFixed(1) : String(points);
}

/**
 * A sentence, and the rows.
 * @param {TricksResult} result @param {(card: string) => unknown} play
 * @returns {[string, Node[]]}
 */
export function drawTricks(result, play) {
  const { position, options, to_play, points, estimate, advice } = result;
  /** @param {string} card @returns {Mark} */
  const markOf = (card) => {
    if (advice?.lay_away?.includes(card)) return { value: "away", isBest: true };
    const option = options.find((each) => each.card === card);
    if (!option) return {};
    const isBest = points !== null && option.points === points;
    return { value: pointsInShort(option, estimate), isBest, play: () => play(card) };
  };
  const rows = position.hands.map((hand, index) =>
    makeRow(`Seat ${index + 1}${index + 1 === to_play ? ", to play" : ""}`, [hand], markOf),
  );
  const trick = makeRow(`The trick, led by seat ${position.leader}`, [position.trick ?? []]);
  const notes = (result.assumed ?? []).map((note) => make("small", {}, note.replace(/ '.*/, "")));
  return [tricksInWords(result), [...notes, trick, ...rows]];
}

/** @param {TricksResult} result */
function tricksInWords(result) {
  const { game, seat, points, low, estimate, samples, advice, outcome, tricks, cycle } = result;
  const length = counted(tricks ?? 0, "trick");
  if (outcome === "won") return `Seat ${result.winner} wins, in ${length}.`;
  if (outcome === "draw") return `It is a draw, after ${length}.`;
  if (cycle) return `It never ends: after ${length}, it repeats every ${counted(cycle, "trick")}.`;
  if (points === null && low === undefined) return "The time ran out before there was an answer.";

  const whose =
    game === "whist" ? `Tricks for seat ${seat} and its partner` : `Points for seat ${seat}`;
  let standing = result.exact ? "This is exact." : "The time ran out, so these are only bounds.";
  if (estimate) standing = `This is an estimate, from ${counted(samples ?? 0, "deal")}.`;
  const trump = result.position.trump;
  let lead = trump ? `Trumps are ${SUIT_NAMES[trump]}.` : "No trumps.";
  if (advice) lead = adviceInWords(advice);
  return `${lead} ${whose}: ${pointsInShort(result, estimate)}. ${standing}`;
}

/** @param {DeclarerAdvice} advice */
function adviceInWords({ trump, lay_away, bid, highest_bid }) {
  if (trump && lay_away) return `Name ${SUIT_NAMES[trump]}, and lay away ${inShort(lay_away)}.`;
  if (bid === null) return "Pass: every bid loses more than it gains.";
  return `A bid of ${bid} gains most. Go no higher than ${highest_bid}.`;
}

/** @param {MeldsResult} result @returns {[string, Node[]]} */
export function drawMelds(result) {
  const { melds, unmelded, deadwood, discard, options } = result;
  /** @param {string} card @returns {Mark} */
  const markOf = (card) => ({
    value: String(options.find((option) => option.card === card)?.deadwood ?? ""),
    isBest: card === discard,
  });
  const rows = [
    makeRow("Melds", melds, markOf),
    makeRow(`Deadwood: ${deadwood}`, [unmelded], markOf),
    makeRow("Discard", [discard ? [discard] : []], markOf),
  ];
  if (discard) rows.push(make("small", {}, "Under each card is the deadwood if it is discarded."));
  if (result.score === undefined) {
    rows.push(makeRow("Draws that meld", [result.outs]));
  } else {
    rows.push(
      makeRow("The opponent's melds", result.opponent_melds ?? []),
      makeRow("Laid off", [result.layoffs ?? []]),
      makeRow(`The opponent's deadwood: ${result.opponent_deadwood}`, [
        result.opponent_unmelded ?? [],
      ]),
    );
  }
  return [knockInWords(result), rows];
}

/** @param {MeldsResult} result */
function knockInWords({ score, deadwood, can_knock }) {
  if (score !== undefined && score < 0) return `Undercut: the opponent scores ${-score}.`;
  if (score !== undefined) return `${deadwood === 0 ? "Gin" : "The knock"} scores ${score}.`;
  if (deadwood === 0) return "Gin: knock.";
  return can_knock ? "You can knock." : "You cannot knock: that takes a deadwood of 10 or less.";
}
