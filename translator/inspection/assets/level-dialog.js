// One level of a report: its board, how each configuration fared, and their solutions to play.
import { html } from "./dom.js";
import { framesForwards } from "./frames.js";
import { Player } from "./player.js";

export function outcomeOf(run) {
  if (!run) return "not run";
  if (run.status !== "solved") return run.status;
  const length = run.isCost
    ? `cost ${run.moves}`
    : `${run.moves} move${run.moves === 1 ? "" : "s"}`;
  if (run.seconds === null) return length;
  return `${length}, ${run.seconds.toFixed(run.seconds < 1 ? 3 : 1)} s`;
}

export function openLevel(level, configs, first) {
  const stage = html("div");
  let player = null;
  const watch = (column) => {
    for (const [at, button] of buttons.entries())
      button.setAttribute("aria-pressed", at === column);
    const moves = level.runs[column]?.solution ?? "";
    player = new Player({ rows: level.board.split("\n"), moves });
    stage.replaceChildren(player.element);
    player.load(framesForwards(moves, []));
    player.play.focus({ preventScroll: true }); // so that Space plays
  };
  const buttons = configs.map((name, column) =>
    html(
      "button",
      {
        type: "button",
        title: name,
        disabled: !level.runs[column]?.solution,
        onclick: () => watch(column),
      },
      name,
    ),
  );
  const lines = level.runs.map((run, column) =>
    html(
      "li",
      {},
      buttons[column],
      " ",
      html("b", { class: run?.status === "solved" ? "good" : "bad" }, outcomeOf(run)),
      ` ${run?.message ?? ""}`,
    ),
  );
  const dialog = html(
    "dialog",
    {
      "aria-label": level.name,
      onclose: () => dialog.remove(),
      onkeydown: (event) => player?.press(event),
    },
    html(
      "div",
      { class: "controls" },
      html("h2", {}, level.name),
      html("button", { type: "button", onclick: () => dialog.close() }, "Close"),
    ),
    html("ul", { class: "runs" }, lines),
    stage,
  );
  document.body.append(dialog);
  dialog.showModal();
  if (level.board)
    watch(level.runs[first]?.solution ? first : level.runs.findIndex((run) => run?.solution));
}
