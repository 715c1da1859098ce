// What the browser keeps between visits. The number in a key is the version of its value's format.

const keyOf = (name, version) => `sokoban-pddl ${version} ${name}`;

export function recall(name, otherwise, { version = 1, area = "localStorage" } = {}) {
  try {
    return JSON.parse(window[area].getItem(keyOf(name, version))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

// Returns whether the value was stored. The browser may be full, or set to store nothing.
export function remember(name, value, { version = 1, area = "localStorage" } = {}) {
  try {
    if (value === undefined) window[area].removeItem(keyOf(name, version));
    else window[area].setItem(keyOf(name, version), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function namesStartingWith(prefix, { version }) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(keyOf(prefix, version)));
    return keys.map((key) => key.slice(keyOf("", version).length));
  } catch {
    return [];
  }
}

// Each tab has its own choice, and a new tab starts from the latest one.
export function recallChoice(name) {
  const latest = recall(name, undefined, { version: 2 });
  return recall(name, latest, { version: 2, area: "sessionStorage" });
}

export function rememberChoice(name, value) {
  for (const area of ["localStorage", "sessionStorage"])
    remember(name, value, { version: 2, area });
}

export function digestOf(value) {
  let digest = 0;
  for (const letter of JSON.stringify(value))
    digest = Math.imul(digest, 31) + letter.codePointAt(0);
  return (digest >>> 0).toString(36);
}
