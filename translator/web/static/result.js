// One result of the planner: its replay, and its files.
import { byId, html } from "../shared/dom.js";
import { Replay } from "../shared/replay.js";
import { AnswerPanel } from "./answers.js";
import { ask } from "./api.js";
import { sokText } from "./downloads.js";
import { download } from "./page.js";

let panel = null;
let replay = null;

export function closeResult() {
  panel.close();
  replay = null;
  for (const id of ["downloads", "command", "replay"]) byId(id).replaceChildren();
}

// The planner may have started after some moves. Its board is then not called the level.
function filesOf({ files, command, replay }, level) {
  const made = (level.moves ?? "").slice(0, level.played);
  const { "level.xsb": board, ...others } = files;
  const name = made ? "position.xsb" : "level.xsb";
  const solved = replay && {
    "solved.sok": sokText({ ...level, moves: "", solution: made + replay.moves }),
  };
  return [{ [name]: board, ...solved, ...others }, command.replace("level.xsb", name)];
}

// `level` is the level as it was on the bench when the `question` was asked.
export async function openResult(id, name, { level, question }, options) {
  closeResult();
  const signal = panel.open(question);
  const title = byId("result-title");
  title.textContent = `Opening ${name}…`;
  try {
    const answer = await ask("result", { id }, signal);
    const [files, command] = filesOf(answer, level);
    const button = ([file, text]) =>
      html("button", { type: "button", onclick: () => download(file, text) }, file);
    byId("downloads").replaceChildren("Download", ...Object.entries(files).map(button));
    byId("command").textContent = command;
    byId("replay").hidden = !answer.replay;
    replay = answer.replay && new Replay(byId("replay"), answer.replay, options);
    title.textContent = name;
  } catch (error) {
    if (signal.aborted) return;
    title.textContent = `${name}: ${error.message}`;
  }
  title.focus({ preventScroll: true });
  title.scrollIntoView();
}

export function setUpResult() {
  panel = new AnswerPanel("result");
  byId("result").onkeydown = (event) => replay?.player.press(event);
}
