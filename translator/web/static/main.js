import { byId } from "../shared/dom.js";
import { firstAnswer } from "./api.js";
import { setUpCheck } from "./check.js";
import { setUpDomains } from "./domains.js";
import { setUpEditor } from "./editor.js";
import { setUpFacts } from "./facts.js";
import { setUpNotices } from "./notices.js";
import { setUpOpening } from "./opening.js";
import { setUpOwnBoard } from "./own-board.js";
import { setUpOwnPlay } from "./own-play.js";
import { setUpPddl } from "./pddl.js";
import { setUpPlanner } from "./planner.js";
import { setUpRace } from "./race.js";
import { setUpResult } from "./result.js";
import { shelf } from "./shelf.js";
import { setUpSources } from "./sources.js";
import { setUpStatus } from "./status.js";
import { subject } from "./subject.js";
import { view } from "./view.js";
import { setUpWork } from "./work.js";

const { collection, domains, examples, presets, cores } = await firstAnswer();
setUpDomains(domains, examples);
shelf.setUp(collection);
subject.setUp();
view.setUp();
for (const setUp of [
  setUpEditor,
  setUpSources,
  setUpOpening,
  setUpOwnBoard,
  setUpOwnPlay,
  setUpStatus,
  setUpPlanner,
  setUpPddl,
  setUpFacts,
  setUpNotices,
  setUpCheck,
  setUpResult,
  setUpWork,
])
  setUp();
setUpRace(presets, cores);
for (const button of document.querySelectorAll("[data-closes]"))
  button.onclick = () => button.closest("dialog").close();
byId("editor").focus({ preventScroll: true, focusVisible: false });
