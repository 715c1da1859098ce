"""For each PDDL domain: how a level becomes a problem, and how a plan becomes moves."""

from ..support.by_name import Registry
from .builtin import BuiltinDomain

BUILTIN_DOMAINS = Registry[BuiltinDomain](
    {
        "step": "formulations.step:StepDomain",
        "lean": "formulations.step:LeanDomain",
        "push": "formulations.push:PushDomain",
        "pull": "formulations.pull:PullDomain",
        "pack": "pack.domain:PackDomain",
        "ipc": "formulations.ipc:IpcDomain",
    },
    build=lambda kind: kind.from_file(),
)
"""The domains in pddl/, by name. A new one is added here."""
