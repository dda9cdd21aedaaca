// What the browser keeps between visits.

/** @param {string} key @param {"localStorage" | "sessionStorage"} where */
export function readStored(key, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value @param {"localStorage" | "sessionStorage"} where */
export function store(key, value, where = "localStorage") {
  try {
    window[where].setItem(key, JSON.stringify(value));
  } catch {
    // The storage is forbidden or full. The address still holds the deal and its moves.
  }
}
