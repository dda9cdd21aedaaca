// The picker's fields for what the cards do not show: the rules, the sizes of piles, the redeals
// and the base rank.

import { app, onChange } from "../app.js";
import { attempt, field, get, isAbort, make, onClick, write } from "../dom.js";
import { openPicker } from "../game/opening.js";
import { openSetup } from "../setup/form.js";
import { chosenValue, controlFor } from "../setup/rules.js";
import { holdsOneCard } from "../table/places.js";
import { counted, optionInWords, RANKS, RULES_ALWAYS_NAMED, rankOf } from "../words.js";
import { setUnknownUnder, unknownUnder } from "./draft.js";
import { edit } from "./picker.js";
import { isFoundation, removesWholeSuits, stockSizes } from "./spider_like.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** The draft whose rules the fields were made for. @type {Draft | undefined} */
let shown;

/** @param {Draft} draft */
function makeFields(draft) {
  const { game } = draft;
  const names = RULES_ALWAYS_NAMED.filter((name) => name in game.options);
  get("pick-rules").replaceChildren(...names.map((name) => ruleField(draft, name)));
  write("pick-more-rules", names.length > 0 ? "More rules" : "Rules");
  const deals = stockSizes(game).map(
    (size, left) => new Option(`${left} (${counted(size, "card")})`, String(size)),
  );
  get("pick-deals").replaceChildren(new Option("not given", ""), ...deals);
  get("pick-deals-field").hidden = deals.length === 0;
  get("pick-suits").hidden = !removesWholeSuits(game);
  get("pick-base-field").hidden = !game.places.some(({ starts_with }) => starts_with === "base");
  get("pick-redeals-field").hidden = game.passes === 1;
  write("pick-redeals-label", draft.pileCalled("waste") ? "Stock refilled" : "Cards redealt");
  field("pick-redeals").max = game.passes ? String(game.passes - 1) : "";
}

/** @param {Draft} draft @param {string} name */
function ruleField(draft, name) {
  const option = withRangeAsChoices(draft.game.options[name]);
  const id = `pick-rule-${name}`;
  const control = Object.assign(controlFor(option, draft.terms.rules[name]), { id });
  control.addEventListener("change", () =>
    attempt(() => changeRules(draft, { [name]: chosenValue(id, option) ?? null })),
  );
  return make("label", { className: "check", title: option.text }, optionInWords(name), control);
}

/** On a phone, a list is easier than a field for a number. @param {GameOption} option */
function withRangeAsChoices(option) {
  if (!option.range || option.unlimited) return option;
  const [least, most] = option.range;
  return { ...option, choices: Array.from({ length: most - least + 1 }, (_, n) => least + n) };
}

/** @param {Draft} draft @param {Rules} changes */
async function changeRules(draft, changes) {
  const { terms } = draft;
  // The player may press Start before the server has described the game under the new rules.
  draft.terms = { ...terms, rules: { ...terms.rules, ...changes } };
  try {
    await openPicker(draft.terms);
  } catch (error) {
    if (!isAbort(error)) {
      draft.terms = terms;
      makeFields(draft);
    }
    throw error;
  }
}

/** @param {Draft} draft */
function showValues(draft) {
  const { game, place, pile, details } = draft;
  get("pick-under-field").hidden = !game.fair_hints || holdsOneCard(place);
  showValue("pick-under", unknownUnder(pile) || (pile.isCounted ? 0 : ""));
  showValue("pick-redeals", (details.pass ?? 1) - 1);
  showValue("pick-base", details.base ?? "");
  const stock = draft.pileCalled("stock");
  const isWholeDeals = stock?.isCounted && stockSizes(game).includes(stock.cards.length);
  field("pick-deals").value = isWholeDeals ? String(stock.cards.length) : "";
}

/** What the player is typing is left alone. @param {string} id @param {number | string} value */
function showValue(id, value) {
  if (field(id) !== document.activeElement) field(id).value = String(value);
}

/** @param {Draft} draft @param {string} size empty if the server is to work it out */
function setStockSize(draft, size) {
  const stock = draft.pileCalled("stock");
  if (!stock) return;
  setUnknownUnder(stock, 0);
  if (size) {
    // The next card to be drawn is the last, so any known cards that do not fit are the first.
    stock.cards.splice(0, stock.cards.length - Number(size));
    setUnknownUnder(stock, Number(size) - stock.cards.length);
  }
  stock.isCounted = Boolean(size);
}

/** @param {Draft} draft */
function chooseFreeFoundation(draft) {
  const foundations = draft.game.places.filter(isFoundation);
  const free = foundations.find((place) => draft.pileOn(place).cards.length === 0);
  draft.choose(free ?? foundations[0]);
}

onChange(() => {
  const { draft } = app;
  if (draft && draft !== shown) makeFields(draft);
  if (draft) showValues(draft);
  shown = draft;
}, "status");

// A list that kept the focus would take the rank of the next typed card for a choice.
get("picker").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) get("picker").focus();
});
onClick("pick-more-rules", () => app.draft && openSetup(app.draft.terms));
onClick("pick-text", () => app.draft && openSetup(app.draft.terms, "board"));
onClick("pick-suits", () => edit(chooseFreeFoundation));
get("pick-deals").addEventListener("change", () =>
  edit((draft) => setStockSize(draft, field("pick-deals").value)),
);
get("pick-base").append(
  new Option(""),
  ...[...RANKS].map((rank) => new Option(rankOf(rank), rank)),
);
get("pick-base").addEventListener("change", () =>
  edit(({ details }) => Object.assign(details, { base: field("pick-base").value || undefined })),
);
get("pick-redeals").addEventListener("change", () => {
  const redeals = Number(field("pick-redeals").value);
  edit(({ details }) => Object.assign(details, { pass: redeals + 1 }));
});
get("pick-under").addEventListener("input", () => {
  const { validity, valueAsNumber } = field("pick-under");
  if (!validity.valid) return;
  edit((draft) => {
    draft.choose(draft.place);
    setUnknownUnder(draft.pile, valueAsNumber);
  });
});
