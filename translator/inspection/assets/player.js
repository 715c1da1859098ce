// A board with the controls to step through a solution.
import { Board } from "./board.js";
import { html, isFocusedByPointer, reveal, svg } from "./dom.js";
import { afterMove, stateOf } from "./rules.js";

const KEYS = {
  " ": "play",
  ArrowLeft: "back",
  ArrowRight: "next",
  Home: "first",
  End: "last",
  d: "dead",
  D: "dead",
};

function statesAlong(rows, moves) {
  const states = [stateOf(rows)];
  const walls = rows.map((row) => row.padEnd(Math.max(...rows.map((each) => each.length))));
  for (const letter of moves) states.push(afterMove(walls, states.at(-1), letter));
  return states;
}

export class Player {
  // `onFrame` hears of each frame that is shown. Without `states`, the moves follow Sokoban's rules.
  constructor({ rows, moves, dead, states, ownTargets }, onFrame = () => {}) {
    this.moves = moves;
    this.onFrame = onFrame;
    this.states = rows && (states ?? statesAlong(rows, moves));
    this.board = new Board(svg("svg", { id: "board", role: "img", "aria-label": "The board" }));
    const extra = states && states.at(-1).boxes.length - states[0].boxes.length;
    if (rows) this.board.draw(rows, ownTargets, extra);
    this.element = this.build(dead);
  }

  build(dead) {
    const button = (id, label, title, text, act) =>
      html("button", { id, type: "button", "aria-label": label, title, onclick: act }, text);
    this.scrub = html("input", {
      id: "scrub",
      type: "range",
      min: 0,
      "aria-label": "Position",
      oninput: () => this.seek(Number(this.scrub.value)),
    });
    this.position = html("output", { id: "position", "aria-live": "off" });
    this.play = html(
      "button",
      { id: "play", type: "button", class: "main", title: "Space", onclick: () => this.toggle() },
      "Play",
    );
    const speeds = [
      ["Slow", 600],
      ["Normal", 220],
      ["Fast", 50],
    ];
    this.speed = html(
      "select",
      { id: "speed", "aria-label": "Speed" },
      speeds.map(([name, value]) => html("option", { value, selected: name === "Normal" }, name)),
    );
    this.strip = html("div", {
      id: "moves",
      class: "card",
      tabindex: 0,
      role: "group",
      "aria-label": "The moves",
    });
    const showDead = (event) => this.board.overlay("dead", event.target.checked ? dead : []);
    return html(
      "section",
      { class: "player-side" },
      this.states && this.board.element,
      html(
        "div",
        { class: "controls transport" },
        button("first", "To the start", "Home", "«", () => this.seek(0)),
        button("back", "Step back", "Left arrow", "‹", () => this.seek(this.at - 1)),
        this.play,
        button("next", "Step forward", "Right arrow", "›", () => this.seek(this.at + 1)),
        button("last", "To the end", "End", "»", () => this.seek(this.frames.length)),
        this.scrub,
        this.position,
      ),
      html(
        "div",
        { class: "controls" },
        this.speed,
        dead &&
          html(
            "label",
            {},
            html("input", { id: "dead", type: "checkbox", onchange: showDead }),
            " Dead squares",
          ),
        html("span", { class: "note keys" }, `Keys: Space, ←, →, Home, End${dead ? ", D" : ""}`),
      ),
      this.states && this.strip,
    );
  }

  load(frames) {
    this.frames = frames;
    this.scrub.max = frames.length - 1;
    this.seek(0);
  }

  // A control that was reached by Tab keeps the keys that it needs. One that was clicked does not.
  press(event) {
    const owners =
      event.key === " " ? "button, select, input:not(#scrub), summary" : "select, [type=radio]";
    const control = KEYS[event.key] && this.element.querySelector(`#${KEYS[event.key]}`);
    if (!control || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches(owners)) {
      if (!isFocusedByPointer()) return;
      this.scrub.focus({ preventScroll: true }); // the key's release would press the control
    }
    event.preventDefault();
    control.click();
  }

  seek(at) {
    this.pause();
    this.show(at);
  }

  show(at) {
    this.at = Math.max(0, Math.min(this.frames.length - 1, at));
    const { move } = this.frames[this.at];
    if (this.states) this.board.place(this.states[move]);
    this.scrub.value = this.at;
    this.position.value = `${move} / ${this.moves.length}`;
    this.scrub.setAttribute("aria-valuetext", `Move ${move} of ${this.moves.length}`);
    // Going backwards, the move at hand is the one that was just taken back.
    const latest = this.frames[this.at - 1]?.move > move ? move + 1 : move;
    const current = latest ? html("mark", {}, this.moves[latest - 1]) : "";
    const earlier = this.moves.slice(0, Math.max(0, latest - 1));
    this.strip.replaceChildren(earlier, current, this.moves.slice(latest));
    reveal(this.strip, current);
    this.onFrame(this.frames[this.at], this.frames[this.at - 1]);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
    this.play.textContent = "Play";
  }

  toggle() {
    if (this.timer) return this.pause();
    if (this.at === this.frames.length - 1) this.show(0);
    this.play.textContent = "Pause";
    const advance = () => {
      this.show(this.at + 1);
      if (this.at < this.frames.length - 1 && this.element.isConnected)
        this.timer = setTimeout(advance, this.speed.value);
      else this.pause();
    };
    this.timer = setTimeout(advance, this.at ? 0 : this.speed.value);
  }
}
