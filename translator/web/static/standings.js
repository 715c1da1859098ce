// The table of a race, with a row for each racer.
import { html } from "../shared/dom.js";
import { button } from "./page.js";

const TEXTS = ["Configuration", "Domain", "Status"];
const HEADINGS = [...TEXTS, "Seconds", "Moves", "Pushes", "Cost", "Expansions", ""];
const COST_UNITS = {
  step: "moves",
  lean: "moves",
  push: "pushes",
  pull: "pushes",
  ipc: "pushes",
  pack: "parked",
};

const kindOf = (column) => (column < TEXTS.length ? null : "number");

function statusOf({ result, stopped }) {
  const isSolved = result.status === "solved";
  const best = result.own_rules ? "lowest cost" : "fewest moves";
  const proof = result.optimal ? best : result.fewest_pushes ? "fewest pushes" : null;
  const stage = result.remark ?? (result.stage && `stage ${result.stage}`);
  const notes = [stage, proof, stopped && "the best before Stop"];
  return html(
    "span",
    {},
    html(
      "b",
      { class: isSolved ? "good" : "bad" },
      stopped && !isSolved ? "stopped" : result.status,
    ),
    html("span", { class: "note" }, isSolved ? notes.filter(Boolean).join(", ") : result.message),
  );
}

// Under Sokoban's rules, a preset has its own domains. The one that solved the level is named.
function domainOf({ domain, ownDomains }, result) {
  if (!ownDomains) return domain;
  const isKnown = result?.status === "solved" && ownDomains.includes(result.domain);
  return isKnown ? result.domain : ownDomains.join(", ");
}

// These are of all the racer's stages. One that was interrupted counts up to its last report.
function expansionsOf({ expansions, interrupted_searches }) {
  if (expansions === undefined) return null;
  return `${interrupted_searches ? "at least " : ""}${expansions.toLocaleString("en")}`;
}

function cellsOf(racer, news) {
  const { result, progress, seconds } = news;
  const about = [racer.name, domainOf(racer, result)];
  if (!result) return [...about, progress, seconds?.toFixed(1)];
  const { status, moves, pushes, cost, statistics } = result;
  const onclick = () => racer.open(news.id);
  return [
    ...about,
    statusOf(news),
    news.id && result.seconds.toFixed(3),
    moves,
    pushes,
    cost === null ? null : `${cost} ${(racer.isBuiltIn && COST_UNITS[result.domain]) || ""}`.trim(),
    expansionsOf(statistics),
    news.id && button(["solved", "planned"].includes(status) ? "Replay" : "Files", onclick),
  ];
}

// A racer is { name, domain, isBuiltIn, ownDomains, open }.
export class Standings {
  constructor(racers) {
    this.racers = racers;
    this.rows = racers.map(() => html("tr"));
    this.latest = [];
    const headings = HEADINGS.map((name, at) =>
      html("th", { scope: "col", class: kindOf(at) }, name),
    );
    const head = html("thead", {}, html("tr", {}, headings));
    this.element = html("table", { class: "wide" }, head, html("tbody", {}, this.rows));
    for (const place of racers.keys()) this.update({ place, progress: "starting" });
  }

  update(news) {
    this.latest[news.place] = news;
    const cells = cellsOf(this.racers[news.place], news);
    const cell = (label, at) =>
      html("td", { class: kindOf(at), "data-label": label }, cells[at] ?? null);
    this.rows[news.place].replaceChildren(...HEADINGS.map(cell));
  }

  // For a race that broke off, so that no row looks as if it were still running.
  breakOff() {
    for (const news of this.latest.filter(({ result }) => !result))
      this.update({
        ...news,
        progress: news.seconds ? `broke off at ${news.progress}` : "not run",
      });
  }
}
