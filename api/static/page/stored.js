// What the browser keeps between visits.

/** @param {string} key */
export const readStored = (key) => JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;

/** @param {string} key @param {unknown} value */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full. Play goes on, and the address still holds the deal and its moves.
  }
}
