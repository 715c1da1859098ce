// The report's table by level, which sorts and filters.
import { byId, html, pageData } from "./dom.js";
import { openLevel, outcomeOf } from "./level-dialog.js";

const { configs, levels } = pageData();
const PAGE = 50;
const isWin = (run) => run?.status === "solved";
const differ = (level, key) => new Set(level.runs.map(key)).size > 1;
const FILTERS = {
  "All levels": () => true,
  "Solved by only some": (level) => differ(level, isWin),
  "Different numbers of moves": (level) => differ(level, (run) => run?.moves),
  "Missed by any": (level) => !level.runs.every(isWin),
};
const COLUMNS = [
  { name: "Level", key: (level) => level.number },
  { name: "Boxes", key: (level) => level.boxes ?? 0 },
  ...configs.map((name, at) => ({
    name,
    key: ({ runs }) => figureOf(runs[at]) ?? Number.MAX_VALUE,
  })),
];
const view = { column: 0, direction: 1, shown: PAGE };

const change = (changes) => {
  Object.assign(view, { shown: PAGE }, changes);
  fillTable();
};
const options = (names) => names.map((name) => html("option", {}, name));
const search = html("input", {
  id: "find",
  type: "search",
  placeholder: "Title or status",
  "aria-label": "Find",
  oninput: () => change(),
});
const filter = html(
  "select",
  { id: "filter", "aria-label": "Which levels", onchange: () => change() },
  options(Object.keys(FILTERS)),
);
const measure = html(
  "select",
  { id: "measure", onchange: () => change() },
  options(["seconds", "moves"]),
);
const sorter = html(
  "select",
  { onchange: () => change({ column: sorter.selectedIndex, direction: 1 }) },
  options(COLUMNS.map(({ name }) => name)),
);
const count = html("output", { id: "count", class: "note" });
const body = html("tbody");
const more = html(
  "button",
  { id: "more", type: "button", onclick: () => change({ shown: view.shown * 4 }) },
  "Show more",
);
const headings = COLUMNS.map(({ name }, column) => {
  const sort = () => change({ column, direction: column === view.column ? -view.direction : 1 });
  return html(
    "th",
    { scope: "col", class: column ? "number" : null },
    html("button", { type: "button", onclick: sort }, name),
  );
});

// A miss has no figure, and an answer from a file has no seconds.
function figureOf(run) {
  return isWin(run) ? run[measure.value] : null;
}

function rowOf(level) {
  const wins = level.runs.map(figureOf).filter((figure) => figure !== null);
  const cell = (run, at) => {
    const isBest = figureOf(run) === Math.min(...wins) && Math.max(...wins) > Math.min(...wins);
    const style = isWin(run) ? (isBest ? "best" : "") : "bad";
    const open = html(
      "button",
      {
        type: "button",
        class: style,
        title: run?.message,
        onclick: () => openLevel(level, configs, at),
      },
      outcomeOf(run),
    );
    return html("td", { class: "number", "data-label": configs[at] }, open);
  };
  return html(
    "tr",
    {},
    html("td", {}, level.name),
    html("td", { class: "number", "data-label": "Boxes" }, String(level.boxes ?? "")),
    level.runs.map(cell),
  );
}

function fillTable() {
  const wanted = search.value.trim().toLowerCase();
  const matches = (level) =>
    [level.name, ...level.runs.map((run) => run?.status ?? "not run")].some((text) =>
      text.toLowerCase().includes(wanted),
    );
  const { key } = COLUMNS[view.column];
  const found = levels
    .filter(FILTERS[filter.value])
    .filter(matches)
    .sort((a, b) => view.direction * (key(a) - key(b)));
  body.replaceChildren(...found.slice(0, view.shown).map(rowOf));
  count.value = `${found.length} of ${levels.length}. A result opens the board and its replay. Bold marks the fewest ${measure.value} in a row.`;
  more.hidden = found.length <= view.shown;
  for (const [column, heading] of headings.entries()) {
    heading.ariaSort =
      column === view.column ? (view.direction > 0 ? "ascending" : "descending") : null;
  }
}

byId("levels").append(
  html(
    "div",
    { class: "controls" },
    search,
    filter,
    html("label", {}, "Rank by ", measure),
    html("label", { class: "narrow-only" }, "Sort by ", sorter),
    count,
  ),
  html(
    "div",
    { class: "card" },
    html("table", { class: "wide" }, html("thead", {}, html("tr", {}, headings)), body),
  ),
  more,
);
fillTable();
