"""A rate card on its way in: the import screen, with the matches of its names."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QLineEdit

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.import_answers import ImportAnswer
from mediaplanner.importers.rates import RateCardDraft
from mediaplanner.importers.rates.headings import RateRole
from mediaplanner.importers.rates.parts import FIRST_TABLE, addressed
from mediaplanner.importers.review import Ambiguity
from mediaplanner.importers.sheets.grid import ALL_SHEETS
from mediaplanner.reports.table import Table
from mediaplanner.ui import theme
from mediaplanner.ui.context import AppContext
from mediaplanner.ui.import_screen.screen import ImportScreen, captioned
from mediaplanner.ui.widgets.containers import above, beside
from mediaplanner.ui.widgets.inputs import STRETCH, DropDown, button, tick_box
from mediaplanner.ui.widgets.table import CellEdit, TableView
from mediaplanner.workspace.rate_review import PendingRateCard

_VEHICLE = 1
_NO_VEHICLE = "(no vehicle)"
_NO_MATCH = "No name in this file is one of the survey's vehicles. Is it the right file?"
_HOW_TO_MATCH = "Double-click under Vehicle to change a match. Rows with none are kept, to match later."


class RateCardPreview(ImportScreen):
    """Shows a pending card's sheet and matches, and collects the planner's answers."""

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Use these rates")
        self._context = context
        self.pending: PendingRateCard | None = None
        self.draft: RateCardDraft | None = None
        self.details = tick_box("Take groups and intervals", lambda _: None, tip="As this file gives them.")
        self.forget = button("Start again", lambda: None, tip="Without the answers that were kept or given.")
        self.vehicle = DropDown(letters=12, tip="The vehicle of a card that has no column of names.")
        self.vehicle.picked.connect(lambda name: self.answered.emit({"title": name}))
        self._vehicle = captioned("Card for", self.vehicle)
        self.part = DropDown(letters=10, tip="The sheet or table to look at. All of them are read.")
        self.part.picked.connect(self._show_part)
        self._part, self._shown = captioned("Showing", self.part), ""
        self.publisher = QLineEdit(placeholderText="Optional")
        self.publisher.setToolTip("Becomes the publisher of every vehicle in the file.")
        self.sheet.cells_can_change = True
        self.view = TableView(context, compact=True)
        body = above(self.sheet, beside(self.view, self.notes, 0.68), 0.5)
        self.lay_out(
            (self._part,),
            body,
            (self._vehicle, captioned("Publisher", self.publisher), self.details, STRETCH, self.forget),
        )
        for optional in (self._vehicle, self._part, self.details, self.forget):
            optional.hide()  # Or they would widen the panel before any card is shown.
        self.view.grid.allow_edits(lambda _, column: column == _VEHICLE, self._choices)
        self.view.grid.delegate.background = self._background
        self.view.grid.edited.connect(self._match)

    def show_draft(self, result: tuple[RateCardDraft, Table] | None) -> None:
        if result is None or (pending := self.pending) is None:
            return
        self.draft, table = result
        parts = self.draft.parts
        self.title.setText(pending.sheet.name)
        self.details.setVisible(bool(self.draft.described))
        self.back.setEnabled(pending.before is not None)
        self.forget.setVisible(bool(pending.origin))
        self.vehicle.set_options(
            (name, name) for name in sorted(self._context.project.survey.vehicles, key=str.casefold)
        )
        self.part.set_options((name or FIRST_TABLE, name) for name in parts)
        self._part.setVisible(len(parts) > 1)
        last = self._shown if self._shown in parts else next(iter(parts), "")
        self._show_part(next((name for name in parts if parts[name].ambiguities), last))
        self.view.show_table(replace(table, notes=(*table.notes, _HOW_TO_MATCH)))

    def for_shown_part(self, answer: ImportAnswer) -> ImportAnswer:
        """Tie a change in the sheet to the part that is shown. A question's answers name their own."""
        asked = self.draft.reading.ambiguities if self.draft else ()
        is_offered = any(choice.answer is answer for each in asked for choice in each.choices)
        return answer if is_offered else addressed(answer, self._shown)

    def _show_part(self, name: str) -> None:
        if (draft := self.draft) is None or (pending := self.pending) is None:
            return
        self._shown, commission = name, draft.card.commission
        notes = [f"Read with the answers given for {pending.origin}."] if pending.origin else []
        if draft.prices:
            taken = ", ".join(draft.prices) + (f"; commission {commission:.1%}" if commission else "")
            notes.append(f"Prices from {taken}.")
        own, book = draft.parts.get(name, draft.reading), pending.sheet.grid
        self.show_reading(
            replace(own, unused=draft.reading.unused),
            [*notes, *draft.notes],
            pending.mapping.encoding,
            is_file=bool(pending.path) and not book.sheets,
        )
        self.sheets.set_options((each, each) for each in (*book.sheets, ALL_SHEETS))
        self.sheets.show_value(ALL_SHEETS if pending.mapping.sheet == ALL_SHEETS else book.sheet)
        self._sheets.setVisible(len(book.sheets) > 1)
        self.part.show_value(name)
        is_matched = any(match.vehicle for match in draft.matches)
        self.ambiguities.show_ambiguities(
            draft.reading.ambiguities or [Ambiguity(_NO_MATCH)] * (not is_matched)
        )
        self.confirm.setEnabled(not draft.reading.ambiguities)
        roles = {role for _, role in own.columns.values()}
        self._vehicle.setVisible(bool(roles) and RateRole.NAME not in roles)
        titles = (part.title for part in reversed(pending.mapping.parts) if part.sheet == name and part.title)
        self.vehicle.show_value(next(titles, pending.mapping.title))

    def _choices(self, index: int, column: int) -> list[str]:
        """List the vehicles to match a row with, the likeliest first."""
        survey = self._context.project.survey
        likely = (
            [survey.by_id[vehicle].name for vehicle in self.draft.matches[index].candidates]
            if self.draft
            else []
        )
        return list(dict.fromkeys([*likely, _NO_VEHICLE, *sorted(survey.vehicles, key=str.casefold)]))

    def _background(self, index: int, column: int) -> str | None:
        if self.draft is None or column != _VEHICLE or self.draft.matches[index].exact:
            return None
        return (
            theme.current().caution_background if self.draft.matches[index].vehicle else theme.current().band
        )

    def _match(self, edits: Sequence[CellEdit]) -> None:
        survey, matches = self._context.project.survey, self.draft.matches if self.draft else ()
        try:
            chosen = {
                matches[e.row].name: "" if e.text in ("", _NO_VEHICLE) else survey.vehicle(e.text).name
                for e in edits
            }
        except InputError as error:
            self.refused.emit(str(error))
        else:
            self.answered.emit({"matches": chosen})
