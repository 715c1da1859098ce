"""Says what a plan's cost counts. Only costs that count the same thing can be compared."""

from ..formats.levels.entry import Entry
from ..formulations import BUILTIN_DOMAINS
from ..solving.result import Result
from .records import Record


def unit_in_users_pddl(entry: Entry, result: Result) -> str | None:
    """Return what a cost in the user's own PDDL counts. A record stores this as `cost_unit`."""
    if entry.source_problem:
        return "the problems' own action costs"
    if not (result.origin and (domain := result.origin.domain).files):
        return None
    is_moves = not domain.info.has_costs and result.cost == result.moves
    return "moves" if is_moves else f"the action costs of {domain.source}"


def unit_of_record(record: Record) -> str:
    """Return what a record's cost counts, or nothing if that is not known."""
    if record.get("cost") is None:
        return ""
    if record.get("own_rules"):
        return "cost"
    if "cost_unit" in record:
        return str(record["cost_unit"])
    if domain := BUILTIN_DOMAINS.get(record.get("domain", "")):
        return domain.cost_unit or ""
    is_moves = record["cost"] == record["moves"]
    return "moves" if is_moves else f"the action costs of {record['config']}"
