// The form: a game, its rules, and where the deal comes from.

import { ask, read } from "./api.js";
import { field, get, make } from "./dom.js";
import { picked } from "./picker.js";
import { optionInWords } from "./words.js";

const form = /** @type {HTMLFormElement} */ (get("setup-form"));
/** @type {GameInfo[]} */
let games = [];

const chosenGame = () => /** @type {GameInfo} */ (games.find((g) => g.id === field("game").value));
export const source = () => String(new FormData(form).get("source"));

/** The chosen game under the chosen rules. @returns {Promise<GameInfo>} */
export const describeChoice = () => read(`games/${chosenGame().id}`, chosenRules());

export async function loadGames() {
  games = await read("games");
  get("game").replaceChildren(...games.map((game) => new Option(game.name, game.id)));
}

/** @param {string} id @param {Rules} [rules] */
export function showGame(id, rules) {
  field("game").value = id;
  const game = chosenGame();
  const presets = Object.entries(game.presets).map(([name, { text }]) => new Option(text, name));
  get("preset").replaceChildren(new Option("My own choice", ""), ...presets);
  field("difficulty").disabled = !game.has_choices;
  if (!game.has_choices) field("difficulty").value = "";
  get("preset-field").hidden = presets.length === 0;
  get("rules-text").replaceChildren(...game.text.split("\n\n").map((text) => make("p", {}, text)));
  showOptions(rules ?? game.rules);
}

/** @param {string} [wanted] */
export function showSource(wanted = source()) {
  /** @type {RadioNodeList} */ (form.elements.namedItem("source")).value = wanted;
  for (const part of form.querySelectorAll("div[data-source]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-source") !== wanted);
  }
}

/** @returns {Promise<Start>} */
export async function chosenStart() {
  const base = { game: chosenGame().id, rules: chosenRules() };
  if (source() === "number") return { ...base, deal: field("number").value };
  if (source() === "cards") return { ...base, position: picked() };
  if (source() === "board") {
    const answers = [...get("board-answers").querySelectorAll("select")].filter((s) => s.value);
    const keys = Object.fromEntries(answers.map((select) => [select.name, select.value]));
    return { ...base, ...keys, board: field("board").value };
  }
  const request = { ...base, difficulty: field("difficulty").value || null, solution: false };
  const result = await ask(field("daily").checked ? "daily" : "generate", request);
  const deal = result.deal ?? result.deals[0]?.deal;
  if (!deal) throw new Error(result.text);
  return { ...base, deal };
}

/** @returns {Rules} */
function chosenRules() {
  const names = Object.keys(chosenGame().options);
  return Object.fromEntries(
    names.map((name) => {
      const { type, checked, value } = field(`rule-${name}`);
      return [name, type === "checkbox" ? checked : type === "number" ? value || null : value];
    }),
  );
}

/** @param {Rules} rules */
function showOptions(rules) {
  const labels = Object.entries(chosenGame().options).map(([name, option]) => {
    const input = control(option, rules[name]);
    input.id = `rule-${name}`;
    input.setAttribute("aria-describedby", "rules-error");
    return make("label", { title: option.text }, optionInWords(name), input);
  });
  get("options").replaceChildren(...labels);
}

/** @param {GameOption} option @param {Value} value @returns {HTMLElement} */
function control({ choices, range, unlimited }, value) {
  if (choices.length > 0) {
    return make(
      "select",
      {},
      ...choices.map((c) => new Option(`${c}`, `${c}`, false, c === value)),
    );
  }
  if (!range) return make("input", { type: "checkbox", checked: Boolean(value) });
  const [min, max] = range.map(String);
  const placeholder = unlimited ? "unlimited" : "";
  return make("input", { type: "number", min, max, placeholder, value: String(value ?? "") });
}

get("game").addEventListener("change", () => showGame(field("game").value));
get("preset").addEventListener("change", () => {
  const { rules, presets } = chosenGame();
  showOptions({ ...rules, ...presets[field("preset").value]?.rules });
});
get("options").addEventListener("change", () => {
  field("preset").value = "";
});
get("sources").addEventListener("change", () => showSource());
