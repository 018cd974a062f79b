"""Each column's role: proposed, then overridden by an earlier wave, then by the planner."""

from mediaplanner.domain.recipe import Coding, ColumnRole
from mediaplanner.importers.surveys.columns.general_surveys import is_general, keep_to_evidence
from mediaplanner.importers.surveys.columns.name_patterns import FieldFinder
from mediaplanner.importers.surveys.columns.proposals import (
    could_be_vehicle,
    find_blocks,
    non_vehicle_role,
    propose_siblings,
    propose_vehicles,
)
from mediaplanner.importers.surveys.columns.scales import read_scale
from mediaplanner.importers.surveys.draft import DraftColumn, SurveyDraft, by_block
from mediaplanner.importers.surveys.language import names

_FEW_OUTCOMES = 10


def assign_roles(draft: SurveyDraft) -> None:
    """Give each field its role: the proposal, then an earlier wave's, then the planner's."""
    fields, recipe = draft.frame.fields, draft.recipe
    blocks = find_blocks(fields)
    columns = draft.columns = [DraftColumn(f, non_vehicle_role(f), blocks[f.name]) for f in fields]
    propose_vehicles(columns)
    draft.is_general = is_general(columns)
    if draft.is_general:
        keep_to_evidence(columns)
    propose_siblings(columns)
    _keep_known_roles(draft)
    finder = FieldFinder(fields)
    for role, wanted in ((ColumnRole.OUTCOME, recipe.outcomes), (ColumnRole.VEHICLE, recipe.vehicles)):
        if wanted is not None:
            _only(columns, role, finder.all(wanted))
    for column in columns:
        if column.field.role is ColumnRole.TITLES:
            column.role = ColumnRole.TITLES
        elif column.field.rule.role is not ColumnRole.TITLES:  # A list's pattern matches its titles too.
            column.role = column.field.rule.role or column.role
    chosen = finder.all(recipe.outcomes or ())
    outcomes = draft.having(ColumnRole.OUTCOME) if draft.is_general else []
    for column in outcomes:  # Nothing is to be asked about them, and they are not to flood the toolbar.
        field = column.field
        is_wanted = len(outcomes) <= _FEW_OUTCOMES or field.is_called(names.OUTCOME_NAME)
        is_plain = is_wanted and not read_scale(field, Coding.YES_NO).unknown.any()
        is_told = field.rule.role or field.name in chosen or draft.earlier_role(field.name) is column.role
        if not (is_plain or is_told):
            column.role = ColumnRole.DEMOGRAPHIC


def _keep_known_roles(draft: SurveyDraft) -> None:
    """Give columns the roles that they had in an earlier wave. A new column follows its block."""
    for name, block in by_block(draft.columns).items():
        roles = {role for column in block if (role := draft.earlier_role(column.name))}
        for column in block:
            if role := draft.earlier_role(column.name):
                column.role = role
            elif name and len(roles) == 1 and could_be_vehicle(column.field):
                (column.role,) = roles


def _only(columns: list[DraftColumn], role: ColumnRole, wanted: set[str]) -> None:
    for column in columns:
        if column.name in wanted or column.field.question in wanted:
            column.role = role
        elif column.role is role:
            own = non_vehicle_role(column.field)
            is_spare = own is ColumnRole.OUTCOME and (column.block or role is ColumnRole.OUTCOME)
            column.role = ColumnRole.DEMOGRAPHIC if is_spare else own
