// What is being played, and its figures: moves, par, score, and the state of the stock.

import { onChangeOfGame } from "../app.js";
import { get, make, makeParagraphs, write } from "../dom.js";
import { gameCalled } from "../server/catalogue.js";
import { dealInWords, goalInWords, rankOf, rulesInWords } from "../words.js";

/** @param {import("../game/session.js").Session} session */
function figuresOf({ game, now, shown, par, start }) {
  const { pass = 1, base, direction } = now.position;
  const { goal, max_moves } = start.terms;
  /** @param {number} count @param {number | null | undefined} most */
  const outOf = (count, most) => (most ? `${count} of ${most}` : count);
  const showsHome = now.home !== undefined && (goal || now.score === undefined);
  return {
    Moves: outOf(shown.made, max_moves),
    Par: par ?? undefined,
    Score: now.score,
    Home: showsHome ? outOf(now.home ?? 0, goal ? goal.home : game.most_home) : undefined,
    Pass: pass > 1 || (game.passes ?? 1) > 1 ? outOf(pass, game.passes) : undefined,
    Base: base && rankOf(base),
    Direction: direction,
  };
}

/**
 * Until the first move, the rules are shown in place of the list of moves.
 * @param {import("../game/session.js").Session} session
 */
function showRules({ game, root }) {
  const rules = get("how-to-play");
  rules.hidden = Boolean(root.next);
  if (rules.dataset.game === game.id) return;
  rules.dataset.game = game.id;
  rules.replaceChildren(make("h3", {}, `How to play ${game.name}`), ...makeParagraphs(game.text));
}

onChangeOfGame(showRules);
onChangeOfGame((session) => {
  const { game, start, note } = session;
  const rules = rulesInWords(start.terms.rules, gameCalled(game.id).rules);
  write(
    "holds-for",
    [dealInWords(start), rules, goalInWords(start.terms)].filter(Boolean).join(" · "),
  );
  const peeks =
    game.fair_hints && game.has_choices ? "A verdict is for a player who sees every card." : "";
  write("note", [peeks, note].filter(Boolean).join(" "));
  const figures = Object.entries(figuresOf(session)).filter(([, value]) => value !== undefined);
  get("figures").replaceChildren(
    ...figures.map(([name, value]) =>
      make("div", {}, make("dt", {}, name), make("dd", { id: name.toLowerCase() }, String(value))),
    ),
  );
});
