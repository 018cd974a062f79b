"""The chosen rate card, and the ways to bring in another."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import (
    QApplication,
    QLineEdit,
    QMenu,
    QPushButton,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from mediaplanner.domain.progress import Progress
from mediaplanner.domain.project import NO_RATES, Project
from mediaplanner.domain.ratecard import RateCard
from mediaplanner.files.rates import Draft, RateSheet, draft_card, open_rates, pasted_rates
from mediaplanner.files.sheets import SUFFIXES
from mediaplanner.reports.audience.rates import RateList, RateRow, Term, rate_list
from mediaplanner.reports.table import PERCENT
from mediaplanner.ui import prompts, theme
from mediaplanner.ui.desk import Desk
from mediaplanner.ui.panel import Panel
from mediaplanner.ui.panels.rates.entering import enter, is_editable
from mediaplanner.ui.panels.rates.preview import Pending, Preview, drafted
from mediaplanner.ui.widgets.inputs import STRETCH, Choice, NumberField, ask_text, button, row
from mediaplanner.ui.widgets.table import CellEdit, TableView
from mediaplanner.workspace.edits import collections, rates

_FILTERS = (f"Rate cards ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})", "All files (*)")


class RatesPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows: Sequence[RateRow] = ()
        self._stop: Callable[[], None] = lambda: None
        self.cards = Choice(letters=14, tip="The rate card that prices every plan.")
        self.cards.setPlaceholderText("No rate card")
        self.currency = QLineEdit(maxLength=6)
        self.currency.setFixedWidth(52)
        self.commission = NumberField(PERCENT, tip="It comes off every price, after the discounts.", digits=6)
        self.view, self.preview, self.pages = TableView(desk), Preview(desk), QStackedWidget()
        self.pages.addWidget(self._card_page())
        self.pages.addWidget(self.preview)
        self.body.addWidget(self.pages)
        self._connect_card()
        self._drafting = self.watch(
            drafted, self.preview.show_draft, on=self.preview.view, options=lambda: (self.preview.pending,)
        )
        self.preview.changed.connect(self._turn_page)
        self.preview.accepted.connect(self._accept)
        self.preview.refused.connect(self.complain)
        self.preview.sheet_wanted.connect(self._import_sheet)
        desk.opened.connect(self._forget)

    def import_file(self, path: Path, sheet: str | None = None) -> None:
        self._read(
            lambda progress: open_rates(Path(path), sheet, progress, apart=True),
            Path(path),
            at_once=sheet is None,
        )

    def import_clipboard(self) -> None:
        text = QApplication.clipboard().text()
        self._read(lambda progress: pasted_rates(text, progress), None, at_once=True)

    def _card_page(self) -> QWidget:
        self.actions_button = QPushButton("Card")
        menu = QMenu(self.actions_button)
        menu.addAction("New", lambda: self._add_card(RateCard(rates.TYPED_CARD)))
        self._card_actions = [
            menu.addAction("Copy", lambda: self._add_card(self.desk.project.rate_card)),
            menu.addAction("Rename…", self._rename),
            menu.addAction("Delete", self._delete),
        ]
        self.actions_button.setMenu(menu)
        page = QWidget()
        layout = QVBoxLayout(page)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(
            row(
                self.cards,
                self.actions_button,
                button("Import…", self._browse, tip="From Excel or CSV. You can also drop the file here."),
                button(
                    "Paste a card", self.import_clipboard, tip="Names and prices copied from a spreadsheet."
                ),
                STRETCH,
                "Currency",
                self.currency,
                "Commission",
                self.commission,
            )
        )
        layout.addWidget(self.view, 1)
        return page

    def _connect_card(self) -> None:
        grid = self.view.grid
        grid.allow_edits(lambda index, column: is_editable(self._rows[index], column), self._choices)
        grid.cells.ground = lambda index, _: None if self._rows[index].is_matched else theme.current().band
        grid.edited.connect(self._enter)
        grid.menu_opening.connect(self._fill_menu)
        self.cards.picked.connect(self._choose)
        self.currency.editingFinished.connect(self._enter_currency)
        self.commission.entered.connect(
            lambda share: self._set("Change the commission", commission=share or 0.0)
        )
        self.commission.refused.connect(self.complain)
        self.follow(self._follow)
        self.watch(rate_list, self._show, on=self.view)

    def _follow(self, project: Project) -> None:
        card = project.rate_card
        self.pages.setEnabled(bool(project.surveys))
        self.cards.offer((each.name, each.name) for each in project.rate_cards)
        self.cards.show_value(card.name)
        self.currency.setText(card.currency)
        self.commission.show_value(card.commission)
        for action in self._card_actions:
            action.setEnabled(card is not NO_RATES)

    def _show(self, listed: RateList) -> None:
        self._rows = listed.rows
        self.view.show_table(listed.table)

    def _choices(self, index: int, column: int) -> list[str]:
        return sorted(self.desk.project.survey.vehicles, key=str.casefold) if column == Term.MATCH else []

    def _enter(self, edits: Sequence[CellEdit]) -> None:
        self.edit("Change rates", lambda project: enter(project, self._rows, edits))

    def _change(self, label: str, edit: Callable[[RateCard], RateCard]) -> None:
        self.edit(label, lambda project: rates.change_card(project, edit))

    def _set(self, label: str, **terms: Any) -> None:
        self._change(label, lambda card: replace(card, **terms))

    def _enter_currency(self) -> None:
        if self.currency.isModified():
            self._set("Change the currency", currency=self.currency.text().strip())

    def _fill_menu(self, menu: QMenu) -> None:
        positions = self.view.grid.selected_positions()[0]
        chosen = [self._rows[self.view.grid.source.rows[position]] for position in positions]
        if priced := [each for each in chosen if self.desk.project.rate_card.rate(each.vehicle, each.unit)]:
            menu.addAction("Add a unit…", lambda: self._add_unit(priced))
            default = "Make this the default unit"
            menu.addAction(
                default, lambda: self._change(default, lambda card: rates.make_default(card, priced))
            )

    def _add_unit(self, rows: Sequence[RateRow]) -> None:
        if unit := ask_text(
            self, "Add a unit", "Its name, such as Half page. Then type its price in the table."
        ):
            self._change("Add a unit", lambda card: rates.add_unit(card, rows, unit))

    def _choose(self, name: str) -> None:
        self.edit("Choose the rate card", lambda project: collections.choose(project, "rate_cards", name))

    def _add_card(self, card: RateCard) -> None:
        self.edit("Add a rate card", lambda project: collections.add(project, "rate_cards", card))

    def _rename(self) -> None:
        old = self.desk.project.rate_card.name
        if (new := ask_text(self, "Rename the rate card", "Name", old)) is not None:
            self.edit(
                "Rename the rate card", lambda project: collections.rename(project, "rate_cards", old, new)
            )

    def _delete(self) -> None:
        self.edit("Delete the rate card", lambda p: collections.remove(p, "rate_cards", p.rate_card.name))

    def _browse(self) -> None:
        if path := prompts.path_to_open(self, "Import a rate card", _FILTERS):
            self.import_file(path)

    def _import_sheet(self, sheet: str) -> None:
        if self.preview.pending and self.preview.pending.path:
            self.import_file(self.preview.pending.path, sheet)

    def _read(self, read: Callable[[Progress], RateSheet], path: Path | None, *, at_once: bool) -> None:
        """A card with nothing to choose or check goes straight in, if it may come `at_once`."""
        project = self.desk.project

        def work(progress: Progress) -> tuple[RateSheet, Draft]:
            survey, sheet = project.survey, read(progress)
            return sheet, draft_card(sheet, survey)

        def done(result: tuple[RateSheet, Draft]) -> None:
            sheet, draft = result
            if at_once and draft.is_plain and len(sheet.sheets) < 2:
                self._use(draft, with_details=False)
            else:
                self.preview.start(Pending(sheet, path))

        self._stop()
        self._stop = self.run(work, done)

    def _turn_page(self) -> None:
        self.pages.setCurrentIndex(self.preview.pending is not None)
        self.complain("")
        self._drafting.refresh()

    def _accept(self) -> None:
        if self._drafting.result and not self._drafting.is_running:
            self._use(self._drafting.result[0], with_details=self.preview.details.isChecked())

    def _use(self, draft: Draft, *, with_details: bool) -> None:
        if self.edit("Import a rate card", lambda p: rates.import_card(p, draft, with_details=with_details)):
            self.preview.start(None)
            priced = len({rate.vehicle for rate in draft.card.rates})
            self.desk.announce(f"Imported {draft.card.name}. Vehicles priced: {priced}.")

    def _forget(self) -> None:
        self._stop()
        self.preview.start(None)
