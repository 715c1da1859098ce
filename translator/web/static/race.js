// Presets and typed searches, side by side on the subject.
import { byId, html } from "../shared/dom.js";
import { ask, listen } from "./api.js";
import { domains } from "./domains.js";
import { openResult } from "./result.js";
import { Standings } from "./standings.js";
import { recall, remember } from "./storage.js";
import { AnswerPanel, Question, WHOLE_SUBJECT } from "./subject.js";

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

function describe() {
  const { name, isBuiltIn } = domains.chosen;
  byId("race-about").textContent = isBuiltIn
    ? `Presets choose among our domains, which all play Sokoban. Typed searches run in ${name}.`
    : `Every racer's searches run in ${name}.`;
}

async function race(panel, known, cores) {
  if (!byId("seconds").reportValidity()) return;
  const { presets, searches } = chosen();
  const question = new Question([...WHOLE_SUBJECT, "time limit"]);
  const racer = (name, ownDomains) => ({
    name,
    ownDomains,
    domain: domains.chosen.name,
    isBuiltIn: domains.chosen.isBuiltIn,
    open: (id) => openResult(id, name, question),
  });
  const standings = new Standings([
    ...presets.map((name) => racer(name, domains.chosen.isBuiltIn && known[name].domains)),
    ...searches.map((name) => racer(name)),
  ]);
  const signal = panel.open(question);
  byId("standings").replaceChildren(standings.element);
  panel.element.scrollIntoView({ block: "nearest" });
  const count = presets.length + searches.length;
  note(
    count > cores ? `${count} racers are more than the cores, so each is slower than alone.` : "",
  );

  const hear = (news) => {
    if (!news.race) return standings.update(news);
    byId("stop").onclick = () => ask("stop", { id: news.race }).catch(() => panel.request.abort());
    byId("stop").disabled = false;
  };
  const seconds = byId("seconds").valueAsNumber;
  byId("start").disabled = true;
  await listen(
    "race",
    { subject: question.subject, presets, searches, seconds },
    signal,
    hear,
  ).catch((error) => signal.aborted || note(error.message, true));
  standings.breakOff();
  [byId("start").disabled, byId("stop").disabled] = [false, true];
}

export function setUpRace(presets, cores) {
  const last = recall("race", { presets: ["first", "lmcut"], searches: [] });
  const choice = ([name, { description }]) =>
    html(
      "label",
      { title: description },
      html("input", { type: "checkbox", value: name, checked: last.presets.includes(name) }),
      ` ${name}`,
    );
  const panel = new AnswerPanel("raced");
  byId("presets").append(...Object.entries(presets).map(choice));
  byId("searches").value = last.searches.join("\n");
  byId("presets").onchange = byId("searches").oninput = () => remember("race", chosen());
  byId("start").onclick = () => race(panel, presets, cores);
  addEventListener("pagehide", () => panel.request?.abort());
  domains.addEventListener("changed", describe);
  describe();
}
