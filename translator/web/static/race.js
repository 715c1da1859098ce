// Presets and typed searches, side by side on the board as it stands.
import { byId, html } from "../shared/dom.js";
import { listen, recall, remember } from "./api.js";
import { chosenDomain } from "./domains.js";
import { game } from "./game.js";
import { openResult } from "./result.js";

const HEADINGS = [
  "Configuration",
  "Status",
  "Seconds",
  "Moves",
  "Pushes",
  "Cost",
  "Expansions",
  "",
];

let racing = null;

function cellsOf(name, { result, id, progress, seconds }) {
  if (!result) return [name, progress, seconds?.toFixed(1)];
  const { status, message, moves, pushes, cost, statistics } = result;
  const proof = result.optimal ? "fewest moves" : result.fewest_pushes ? "fewest pushes" : null;
  const note = html(
    "span",
    { class: "note" },
    message ?? [`stage ${result.stage ?? "none"}`, proof].filter(Boolean).join(", "),
  );
  const verdict = html(
    "span",
    {},
    html("b", { class: status === "solved" ? "good" : "bad" }, status),
    note,
  );
  const open = html(
    "button",
    { type: "button", onclick: () => openResult(id, name) },
    status === "solved" ? "Replay" : "Files",
  );
  return [
    name,
    verdict,
    result.seconds.toFixed(3),
    moves,
    pushes,
    cost,
    statistics.expansions?.toLocaleString("en"),
    open,
  ];
}

function fill(row, name, news) {
  const cells = cellsOf(name, news);
  row.replaceChildren(
    ...HEADINGS.map((label, at) =>
      html("td", { class: at > 1 ? "number" : null, "data-label": label }, cells[at] ?? null),
    ),
  );
  row.dataset.finished = Boolean(news.result);
}

async function race(cores) {
  const presets = [...byId("presets").querySelectorAll(":checked")].map((box) => box.value);
  const searches = byId("searches")
    .value.split("\n")
    .filter((line) => line.trim());
  const names = [...presets, ...searches];
  const rows = names.map(() => html("tr"));
  const update = (news) => fill(rows[news.place], names[news.place], news);
  for (const place of names.keys()) update({ place, progress: "starting" });
  const headings = HEADINGS.map((name, at) =>
    html("th", { scope: "col", class: at > 1 ? "number" : null }, name),
  );
  byId("standings").replaceChildren(
    html(
      "table",
      { class: "wide" },
      html("thead", {}, html("tr", {}, headings)),
      html("tbody", {}, rows),
    ),
  );
  byId("standings").hidden = false;
  byId("race-note").value =
    names.length > cores
      ? `${names.length} racers are more than the cores, so each is slower than it would be alone.`
      : "";
  byId("race-note").classList.remove("alert");
  remember("race", { presets, searches });

  racing = new AbortController();
  [byId("start").disabled, byId("stop").disabled] = [true, false];
  const body = {
    rows: game.position,
    presets,
    searches,
    domain: chosenDomain(),
    seconds: Number(byId("seconds").value),
  };
  await listen("race", body, racing.signal, update).catch((error) => {
    if (racing.signal.aborted) return;
    byId("race-note").value = error.message;
    byId("race-note").classList.add("alert");
  });
  for (const [place, row] of rows.entries())
    if (row.dataset.finished === "false") update({ place, progress: "stopped" });
  [byId("start").disabled, byId("stop").disabled] = [false, true];
}

export function setUpRace(presets, cores) {
  const last = recall("race", { presets: ["first", "lmcut"], searches: [] });
  const choice = ([name, title]) =>
    html(
      "label",
      { title },
      html("input", { type: "checkbox", value: name, checked: last.presets.includes(name) }),
      ` ${name}`,
    );
  byId("presets").append(...Object.entries(presets).map(choice));
  byId("searches").value = last.searches.join("\n");
  byId("start").onclick = () => race(cores);
  byId("stop").onclick = () => racing.abort();
  addEventListener("pagehide", () => racing?.abort());
}
