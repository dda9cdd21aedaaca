// The deal and the moves, in the part of the address that is never sent to the server.

const START_KEYS = /** @type {const} */ (["game", "deal", "position", "moves"]);

/** @param {Start} start @param {Move[]} moves */
export function writeAddress({ game, rules, deal, position }, moves) {
  const parts = new URLSearchParams({ game });
  for (const [name, value] of Object.entries(rules)) parts.set(`rule.${name}`, String(value));
  if (deal) parts.set("deal", deal);
  else parts.set("position", JSON.stringify(position));
  const texts = moves.map((m) => [m.from, m.to, m.card, m.with].filter(Boolean).join("-"));
  if (moves.length > 0) parts.set("moves", texts.join("."));
  history.replaceState(null, "", `#${parts}`);
}

/** @returns {{ start: Start, moves: Move[] } | undefined} */
export function readAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [game, deal, board, moves] = START_KEYS.map((key) => parts.get(key));
  if (!game) return undefined;
  const options = [...parts].filter(([key]) => key.startsWith("rule."));
  const rules = Object.fromEntries(options.map(([key, value]) => [key.slice(5), value]));
  return {
    start: { game, rules, ...(board ? { board } : { deal: deal ?? "1" }) },
    moves: (moves?.split(".") ?? []).map((text) => {
      const [from, to, card, partner] = text.split("-");
      return { from, to, card, with: partner };
    }),
  };
}
