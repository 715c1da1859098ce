import { ask, showError } from "./api.js";
import { setUpDomains } from "./domains.js";
import { setUpEditor } from "./editor.js";
import { setUpHints } from "./hint.js";
import { setUpPddl } from "./pddl.js";
import { setUpRace } from "./race.js";
import { setUpSources } from "./sources.js";

setUpEditor();
setUpHints();
try {
  const { levels, domains, example, presets, cores } = await ask("start");
  setUpSources(levels);
  setUpDomains(domains, example);
  setUpPddl();
  setUpRace(presets, cores);
} catch (error) {
  showError("failure", error);
}
