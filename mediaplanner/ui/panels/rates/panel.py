"""The Rates panel: the chosen card, or the preview of one on its way in."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication, QStackedWidget

from mediaplanner.domain.errors import InputError
from mediaplanner.domain.import_answers import ImportAnswer, amended
from mediaplanner.domain.progress import Progress
from mediaplanner.domain.sheet_mapping import SheetMapping
from mediaplanner.importers.rates import RateCardDraft, draft_card, pasted_rates
from mediaplanner.importers.sheets import SUFFIXES
from mediaplanner.ui import prompts
from mediaplanner.ui.context import AppContext
from mediaplanner.ui.panel import Panel
from mediaplanner.ui.panels.rates.card import CardPage
from mediaplanner.ui.panels.rates.preview import RateCardPreview
from mediaplanner.ui.panels.rates.update import CardImport, CardUpdatePage
from mediaplanner.ui.widgets.inputs import button
from mediaplanner.workspace.rate_review import PendingRateCard, drafted, read_card, with_earlier_answers

_FILTERS = (f"Rate cards ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})", "All files (*)")


class RatesPanel(Panel):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self._stop: Callable[[], None] = lambda: None
        self.card = CardPage(
            self,
            button("Import…", self._browse, tip="From Excel or CSV. You can also drop the file here."),
            button("Paste a card", self.import_clipboard, tip="Names and prices copied from a spreadsheet."),
        )
        self.preview, self.pages = RateCardPreview(context), QStackedWidget()
        self.pages.addWidget(self.card)
        self.pages.addWidget(self.preview)
        self.changes = CardUpdatePage(self)
        self.changes.closed.connect(lambda: self.pages.setCurrentWidget(self.card))
        self.pages.addWidget(self.changes)
        self.body.addWidget(self.pages)
        self._drafting = self.watch(
            drafted, self.preview.show_draft, on=self.preview.view, options=lambda: (self.preview.pending,)
        )
        self.preview.answered.connect(self._answer)
        self.preview.sheet_wanted.connect(lambda sheet: self._revise(SheetMapping(sheet), ""))
        self.preview.forget.clicked.connect(lambda: self._revise(SheetMapping(), ""))
        self.preview.back.clicked.connect(
            lambda: self._show(self.preview.pending and self.preview.pending.before)
        )
        self.preview.cancel.clicked.connect(self._forget)
        self.preview.confirm.clicked.connect(self._accept)
        self.preview.refused.connect(self.show_problem)
        context.opened.connect(self._forget)

    def import_file(self, path: Path) -> None:
        self._read(lambda progress: read_card(Path(path), SheetMapping(), progress))

    def import_clipboard(self) -> None:
        text = QApplication.clipboard().text()
        self._read(lambda progress: PendingRateCard(pasted_rates(text, progress)))

    def _browse(self) -> None:
        if path := prompts.path_to_open(self, "Import a rate card", _FILTERS):
            self.import_file(path)

    def _read(self, read: Callable[[Progress], PendingRateCard]) -> None:
        """Read a card on a worker, and preview it. One with nothing to check is just used."""
        project = self.context.project

        def work(progress: Progress) -> tuple[PendingRateCard, RateCardDraft]:
            survey, pending = project.survey, with_earlier_answers(read(progress), project, progress)
            return pending, draft_card(pending.sheet, survey, pending.mapping)

        def done(result: tuple[PendingRateCard, RateCardDraft]) -> None:
            pending, draft = result
            self.preview.publisher.clear()
            if draft.is_plain and not pending.origin:
                self._use(draft, with_details=False)
            else:
                self.preview.details.setChecked(True)
                self._show(pending)

        self._stop()
        self._stop = self.run(work, done)

    def _answer(self, answer: ImportAnswer) -> None:
        if pending := self.preview.pending:
            try:
                self._revise(amended(pending.mapping, self.preview.for_shown_part(answer)), pending.origin)
            except InputError as error:
                self.show_problem(str(error))

    def _revise(self, mapping: SheetMapping, origin: str) -> None:
        """Preview the card under other answers. The file is read again for another sheet or encoding."""
        if (old := self.preview.pending) is None:
            return
        self._stop()
        new, path = replace(old, mapping=mapping, origin=origin, before=old), old.path
        if path and (mapping.sheet, mapping.encoding) != (old.mapping.sheet, old.mapping.encoding):
            self._stop = self.run(
                lambda progress: replace(new, sheet=read_card(path, mapping, progress).sheet), self._show
            )
        else:
            self._show(new)

    def _show(self, pending: PendingRateCard | None) -> None:
        self.preview.pending, self.changes.pending = pending, None
        self.pages.setCurrentIndex(pending is not None)
        self.show_problem("")
        self._drafting.refresh()

    def _accept(self) -> None:
        if self._drafting.result and not (
            self._drafting.is_running or self._drafting.result[0].reading.ambiguities
        ):
            self._use(self._drafting.result[0], with_details=self.preview.details.isChecked())

    def _use(self, draft: RateCardDraft, *, with_details: bool) -> None:
        """Import a card. Where the plan has prices already, first show what it would change."""
        publisher = self.preview.publisher.text()
        first = CardImport(draft, with_details, as_update=False)
        if draft.card.rates and self.context.project.rate_card.rates:
            self._show(None)
            self.pages.setCurrentWidget(self.changes)
            self.changes.start(draft, with_details=with_details, publisher=publisher)
        elif self.edit("Import a rate card", lambda project: first.applied(project, publisher)):
            self._show(None)
            priced = len({rate.vehicle for rate in draft.card.rates})
            self.context.show_status(f"Imported {draft.card.name}. Vehicles priced: {priced}.")

    def _forget(self) -> None:
        self._stop()
        self._show(None)
