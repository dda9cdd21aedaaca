// The part of the form that chooses a game's rules, its scoring and a goal.

import { field, get, make, makeParagraphs } from "../dom.js";
import { usualScoring } from "../server/catalogue.js";
import { cardInShort, optionInWords, valueInWords } from "../words.js";

/** The game that the form shows, under its default rules. @type {GameInfo} */
let game;

/** @param {GameInfo} shown @param {Terms} terms */
export function showTerms(shown, { rules, scoring, goal, max_moves }) {
  game = shown;
  const presets = Object.entries(game.presets).map(([name, { text }]) => new Option(text, name));
  get("preset").replaceChildren(new Option("My own choice", ""), ...presets);
  get("preset-field").hidden = presets.length === 0;
  const scorings = Object.keys(game.scorings).map((name) => new Option(valueInWords(name), name));
  get("scoring").replaceChildren(...scorings);
  field("scoring").value = scoring ?? usualScoring(game);
  get("scoring-field").hidden = scorings.length < 2;
  get("rules-text").replaceChildren(...makeParagraphs(game.text));
  showOptions({ ...game.rules, ...rules });
  get("home-fields").hidden = !game.most_home;
  field("goal-home").value = String(goal?.home ?? "");
  field("goal-cards").value = goal?.cards?.map(cardInShort).join(" ") ?? "";
  field("goal-moves").value = String(max_moves ?? "");
  get("goal").toggleAttribute("open", Boolean(goal || max_moves));
}

/** @returns {Terms} */
export function chosenTerms() {
  const cards = field("goal-cards")
    .value.split(/[\s,;]+/)
    .filter(Boolean);
  const goal = {
    home: countIn("goal-home", "Cards home"),
    cards: cards.length > 0 ? cards : undefined,
  };
  const rules = Object.entries(game.options).map(([name, option]) => [
    name,
    chosenValue(`rule-${name}`, option),
  ]);
  return {
    game: game.id,
    rules: Object.fromEntries(rules),
    scoring: field("scoring").value || undefined,
    goal: goal.home || goal.cards ? goal : undefined,
    max_moves: countIn("goal-moves", "Move limit"),
  };
}

/** @param {string} id @param {string} label */
function countIn(id, label) {
  if (!field(id).validity.valid) throw new Error(`“${label}” takes a whole number from 1.`);
  return field(id).valueAsNumber || undefined;
}

/** @param {string} id of a control from `controlFor` @param {GameOption} option */
export function chosenValue(id, { choices, range }) {
  const { checked, value } = field(id);
  if (choices.length > 0) return choices.find((choice) => String(choice) === value);
  if (range) return value ? Number(value) : null;
  return checked;
}

/** @param {Rules} rules */
function showOptions(rules) {
  const rows = Object.entries(game.options).map(([name, option]) => {
    const input = Object.assign(controlFor(option, rules[name]), { id: `rule-${name}` });
    input.setAttribute("aria-describedby", `about-${name}`);
    const about = make("small", { id: `about-${name}` }, option.text);
    return make("div", {}, make("label", { className: "row" }, optionInWords(name), input), about);
  });
  get("options").replaceChildren(...rows);
}

/** @param {GameOption} option @param {Value} value @returns {HTMLElement} */
export function controlFor({ choices, range, unlimited }, value) {
  if (choices.length > 0) {
    const options = choices.map((c) => new Option(valueInWords(c), String(c), false, c === value));
    return make("select", {}, ...options);
  }
  if (!range) return make("input", { type: "checkbox", checked: Boolean(value) });
  const [min, max] = range.map(String);
  const placeholder = unlimited ? "unlimited" : "";
  return make("input", { type: "number", min, max, placeholder, value: String(value ?? "") });
}

get("preset").addEventListener("change", () => {
  const preset = game.presets[field("preset").value];
  showOptions({ ...game.rules, ...preset?.rules });
  field("scoring").value = preset?.scoring ?? usualScoring(game);
});
get("options").addEventListener("change", () => {
  field("preset").value = "";
});
