"""Returns one finished run for the page: its row, its replay, and the files that repeat it."""

from typing import Any, NamedTuple

from ..config.dump import files_of
from ..config.model import Preset
from ..formats.levels import xsb
from ..inspection.replay.own_rules import TaskPlan
from ..inspection.replay.viewer import Replay
from ..planner.log import without_tail
from ..planner.reproduce import plan_file
from ..solving.result import Result, Status
from .subject import Subject, task_for


class Finished(NamedTuple):
    """One racer's result, with all that it came from."""

    subject: Subject
    preset: Preset
    cores: int
    result: Result

    def row(self) -> dict[str, Any]:
        """Return the result as a table shows it. The planner's log is one of its files."""
        result, origin = self.result, self.result.origin
        row = result.as_dict() | {"message": without_tail(result.message), "plan": result.plan}
        if origin and all(origin.stage.search != each.search for each in self.preset.stages()):
            row["remark"] = (
                f"{origin.stage.search} ran, since the preset's search refuses this task"
            )
        return row

    def details(self) -> dict[str, Any]:
        """Return any replay, the files, and the command that runs the same again."""
        task, level, result = self.subject.task, self.subject.level, self.result
        if task:
            files = {"domain.pddl": task.text, "problem.pddl": task.problem_file.text}
            start = "problem.pddl --domain domain.pddl" + (
                " --own-rules" if result.own_rules else ""
            )
        else:
            assert level
            name = "position.xsb" if self.subject.moves else "level.xsb"
            files, start = {name: xsb.write(level, "From the workbench")}, name
        files |= files_of("config.yaml", self.preset, "Written by `sokoban-pddl serve`.")
        return {
            "replay": self._replay(),
            "inputs": files,
            "outputs": {name: text for name, text in self._outputs().items() if name not in files},
            "command": f"sokoban-pddl solve {start} --config config.yaml --cores {self.cores}",
            "dependsOnTime": len(list(self.preset.stages())) > 1 or self.preset.is_anytime,
        }

    def _outputs(self) -> dict[str, str]:
        if not (origin := self.result.origin):
            return {}
        files = {"planner.log": origin.log} if origin.log else {}
        if origin.problem:
            files |= {
                "domain.pddl": origin.domain.info.standard_text,
                "problem.pddl": origin.problem,
            }
        if origin.problem and origin.plan:
            files["sas_plan"] = plan_file(origin.plan, self.result.cost)
        return files

    def _replay(self) -> dict[str, Any] | None:
        """Show a plan that is not shown to win Sokoban as the user's PDDL plays it."""
        task, level, result = self.subject.task, self.subject.level, self.result
        if result.solved:
            return Replay(level, result).data()
        if not (result.status is Status.PLANNED and result.plan and (origin := result.origin)):
            return None
        if not task:
            assert level
            task = task_for(origin.domain, origin.problem, level)
        return TaskPlan.of(task, result.plan).data()
