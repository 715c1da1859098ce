// One result of the planner, in a dialog: its replay, its files, and the command that repeats it.
import { byId } from "../shared/dom.js";
import { Replay } from "../shared/replay.js";
import { ask } from "./api.js";
import { sokText } from "./downloads.js";
import { button, download } from "./page.js";

const BY_TIME = "Its stages share the time, so another run may end in another plan.";

let replay = null;
let request = null;

function clear() {
  request?.abort();
  replay = null;
  byId("replay").replaceChildren();
}

export function showReplay(title, question, data, options) {
  clear();
  byId("result-title").textContent = title;
  byId("result-caption").textContent = question.caption;
  byId("replay").hidden = !data;
  byId("repeating").hidden = true;
  if (!byId("result").open) byId("result").showModal();
  replay = data && new Replay(byId("replay"), data, options);
  byId("result-title").focus();
}

function showFiles({ inputs, outputs, command, dependsOnTime, replay: data }, question) {
  const { level, subject } = question;
  const solved = data?.moves &&
    !data.facts && {
      "solved.sok": sokText({ ...level, moves: "", won: "", solution: subject.moves + data.moves }),
    };
  const buttons = (files) =>
    Object.entries(files).map(([name, text]) => button(name, () => download(name, text)));
  const others = buttons({ ...solved, ...outputs });
  byId("inputs").replaceChildren("To repeat the run, download", ...buttons(inputs), "and run");
  byId("command").textContent = command;
  byId("by-time").textContent = dependsOnTime ? BY_TIME : "";
  byId("outputs").replaceChildren(...(others.length ? ["It made", ...others] : []));
  byId("repeating").hidden = false;
}

export async function openResult(id, title, question, options) {
  showReplay(`Opening ${title}…`, question, null);
  request = new AbortController();
  const { signal } = request;
  try {
    const answer = await ask("result", { id }, signal);
    showReplay(title, question, answer.replay, options);
    showFiles(answer, question);
  } catch (error) {
    if (!signal.aborted) byId("result-title").textContent = `${title}: ${error.message}`;
  }
}

export function setUpResult() {
  byId("result").onkeydown = (event) => replay?.player.press(event);
  byId("result").onclose = () => byId("result").open || clear();
}
