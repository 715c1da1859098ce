// Presets and typed searches, side by side on the board as it stands.
import { byId, html } from "../shared/dom.js";
import { AnswerPanel, Question } from "./answers.js";
import { ask, listen } from "./api.js";
import { domainName } from "./domains.js";
import { closeResult, openResult } from "./result.js";
import { shelf } from "./shelf.js";
import { Standings } from "./standings.js";
import { recall, remember } from "./storage.js";

function chosen() {
  const presets = [...byId("presets").querySelectorAll(":checked")].map((box) => box.value);
  const searches = byId("searches")
    .value.split("\n")
    .filter((line) => line.trim());
  return { presets, searches };
}

function note(text, isError = false) {
  byId("race-note").value = text;
  byId("race-note").classList.toggle("alert", isError);
}

async function race(panel, domainsOf, cores) {
  if (!byId("seconds").reportValidity()) return;
  const { presets, searches } = chosen();
  const [level, ofPresets] = [shelf.level, new Question("level", "time limit")];
  const ofSearches = new Question("level", "domain", "pruning", "time limit");
  const racer = (name, question, ownDomains) => ({
    name,
    ownDomains,
    domain: domainName(),
    open: (id) => openResult(id, name, { level, question }),
  });
  const standings = new Standings([
    ...presets.map((name) => racer(name, ofPresets, domainsOf[name])),
    ...searches.map((name) => racer(name, ofSearches)),
  ]);
  const signal = panel.open(searches.length ? ofSearches : ofPresets);
  closeResult();
  byId("standings").replaceChildren(standings.element);
  const count = presets.length + searches.length;
  note(
    count > cores ? `${count} racers are more than the cores, so each is slower than alone.` : "",
  );

  const hear = (news) => {
    if (!news.race) return standings.update(news);
    byId("stop").onclick = () => ask("stop", { id: news.race }).catch(() => panel.request.abort());
    byId("stop").disabled = false;
  };
  const [rows, domain, pruning, seconds] = Object.values(ofSearches.parts).map(
    ({ value }) => value,
  );
  byId("start").disabled = true;
  await listen("race", { rows, presets, searches, domain, pruning, seconds }, signal, hear).catch(
    (error) => signal.aborted || note(error.message, true),
  );
  standings.breakOff();
  [byId("start").disabled, byId("stop").disabled] = [false, true];
}

export function setUpRace(presets, domainsOf, cores) {
  const last = recall("race", { presets: ["first", "lmcut"], searches: [] });
  const choice = ([name, title]) =>
    html(
      "label",
      { title },
      html("input", { type: "checkbox", value: name, checked: last.presets.includes(name) }),
      ` ${name}`,
    );
  const panel = new AnswerPanel("raced");
  byId("presets").append(...Object.entries(presets).map(choice));
  byId("searches").value = last.searches.join("\n");
  byId("presets").onchange = byId("searches").oninput = () => remember("race", chosen());
  byId("start").onclick = () => race(panel, domainsOf, cores);
  addEventListener("pagehide", () => panel.request?.abort());
}
