// A solution beside its plan: each action, what it needs, and what it changes.
import { html, reveal } from "./dom.js";
import { framesBackwards, framesForwards, framesUndoing, lettersByStep } from "./frames.js";
import { Player } from "./player.js";
import { MOVES } from "./rules.js";

const FACT_LISTS = { needs: "Needs", adds: "Adds", deletes: "Deletes" };

export class Replay {
  // With `forwards`, a plan that runs backwards is first shown as it is played.
  constructor(root, data, { forwards = false } = {}) {
    const ofPulls = forwards ? framesUndoing : framesBackwards;
    this.data = data;
    this.player = new Player(data, (frame, before) => this.show(frame, before));
    this.fields = Object.fromEntries(
      ["action-id", ...Object.keys(FACT_LISTS)].map((id) => [id, html("dd", { id })]),
    );
    this.action = html("div", { id: "action" });
    this.status = html("p", { id: "status", class: "note" });
    this.items = data.steps.map((step, index) => this.item(step, index));
    this.list = html(
      "ol",
      { id: "plan", class: "card", "aria-label": "The plan" },
      this.items.map((item) => html("li", {}, item)),
    );
    const labels = { "action-id": "Action ID", ...FACT_LISTS };
    const terms = Object.entries(labels).flatMap(([id, label]) => [
      html("dt", {}, label),
      this.fields[id],
    ]);
    this.facts = html("div", { id: "state", class: "card" });
    if (data.facts?.some((each) => each.length)) this.player.element.append(this.facts);
    root.classList.add("replay");
    root.replaceChildren(
      html(
        "p",
        { class: "about" },
        html("b", {}, `${data.summary}. `),
        html("span", { id: "note" }, data.note),
      ),
      this.player.element,
      html(
        "section",
        { class: "plan-side" },
        data.backwards && this.orderSwitch(ofPulls),
        html("div", { id: "now", class: "card" }, this.action, this.status, html("dl", {}, terms)),
        this.list,
      ),
    );
    this.load(data.backwards ? ofPulls : framesForwards);
  }

  // Each row gets the letters of the moves that are played for it in these frames.
  load(framesOf) {
    const frames = framesOf(this.data.moves, this.data.steps);
    const letters = lettersByStep(this.data.moves, frames);
    for (const [step, item] of this.items.entries())
      item.lastChild.textContent = letters[step] ?? "";
    this.player.load(frames);
  }

  item({ action }, index) {
    const seek = () =>
      this.player.seek(
        Math.max(
          0,
          this.player.frames.findIndex((frame) => frame.step === index && frame.done),
        ),
      );
    return html(
      "button",
      { type: "button", tabindex: -1, onclick: seek },
      html("span", {}, String(index + 1)),
      html("span", {}, action),
      html("span"),
    );
  }

  orderSwitch(first) {
    const choice = (id, text, frames) =>
      html(
        "label",
        {},
        html("input", {
          id,
          type: "radio",
          name: "order",
          checked: frames === first,
          onchange: () => this.load(frames),
        }),
        ` ${text}`,
      );
    return html(
      "div",
      {},
      html(
        "div",
        { class: "controls" },
        choice("as-planned", "As planned: backwards", framesBackwards),
        choice("as-played", "As played: forwards", framesUndoing),
      ),
      html(
        "p",
        { class: "note" },
        "The planner starts from the won level, and pulls. Read from last to first, each pull is a push, and the walks are filled in. Each row has the moves that it plays in the chosen order, with a capital where a box moves.",
      ),
    );
  }

  show(frame, before) {
    const step = this.data.steps[frame.step];
    const isForwards = before && frame.move > before.move;
    const move = isForwards && MOVES[this.data.moves[frame.move - 1].toLowerCase()];
    const start = this.data.backwards && !frame.move ? "The level's start" : "The initial state";
    this.action.textContent = step?.action ?? (before ? "A walk, which is no action" : start);
    this.status.textContent = step ? this.statusOf(frame, step) : "";
    this.fields["action-id"].textContent = move ? `${move.id} (${move.name})` : "";
    for (const list of Object.keys(FACT_LISTS)) {
      const isShown = step && !frame.undoes && (frame.done || list === "needs");
      this.fields[list].replaceChildren(
        ...(isShown ? step[list] : []).map((fact) => html("span", {}, fact)),
      );
    }
    for (const field of Object.values(this.fields)) {
      field.hidden = field.previousSibling.hidden = !field.hasChildNodes();
    }
    if (this.data.facts) this.showFacts(frame.move);
    this.player.board.overlay("named", step?.cells ?? []);
    this.highlight(this.items[frame.step], frame.step === undefined && before);
  }

  // These are the facts that the board cannot show. The last action's changes are marked.
  showFacts(done) {
    const now = new Set(this.data.facts[done]);
    const before = new Set(this.data.facts[done - 1] ?? now);
    const kind = (fact) => (!now.has(fact) ? "del" : before.has(fact) ? "span" : "ins");
    const facts = [...new Set([...now, ...before])].sort();
    this.facts.replaceChildren(
      html("b", {}, this.data.rows ? "Other facts" : "The facts that actions change"),
      ...(facts.length ? facts.map((fact) => html(kind(fact), {}, fact)) : ["None holds."]),
    );
  }

  statusOf(frame, step) {
    if (step.remark) return step.remark;
    if (frame.undoes)
      return `These moves undo action ${frame.step + 1}. Its facts hold only backwards.`;
    if (step.from === step.to) return "It changes only facts, and stands for no move.";
    return frame.done ? "" : "On the way. The action has its effects when the box arrives.";
  }

  highlight(item, keepsScroll) {
    const hadFocus = this.current && document.activeElement === this.current;
    this.current?.removeAttribute("aria-current");
    this.current?.setAttribute("tabindex", -1);
    this.current = item ?? this.items[0];
    this.current?.setAttribute("tabindex", 0);
    item?.setAttribute("aria-current", "step");
    if (hadFocus) this.current.focus({ preventScroll: true });
    if (!keepsScroll) reveal(this.list, item);
  }
}
