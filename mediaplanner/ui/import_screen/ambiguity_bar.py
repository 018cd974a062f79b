"""The question that stands between a file and its import."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from mediaplanner.importers.review import Ambiguity, Resolution
from mediaplanner.ui.widgets import containers
from mediaplanner.ui.widgets.inputs import STRETCH, button, row
from mediaplanner.ui.widgets.text import Label

_LONGEST_CAPTION = 44
_LINE = 110  # Characters of captions that fit across the narrowest panel.


class AmbiguityBar(QWidget):
    """Shows one question at a time, with a button for each answer."""

    def __init__(self, choose: Callable[[Resolution], object]) -> None:
        super().__init__()
        self._choose = choose
        self._question = Label(tone="caution", wrap=True)
        self._answers = QWidget()
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(4)
        self._layout.addWidget(self._question)
        self._layout.addWidget(self._answers)

    def show_ambiguities(self, ambiguities: Sequence[Ambiguity]) -> None:
        self.setVisible(bool(ambiguities))
        if not ambiguities:
            return
        ambiguity = ambiguities[0]
        self._question.setText(
            (f"Question 1 of {len(ambiguities)}. " if len(ambiguities) > 1 else "") + ambiguity.message
        )
        answers = QWidget()
        buttons = [
            button(_caption(c.label), partial(self._choose, c), tip=c.label) for c in ambiguity.choices
        ]
        lines: list[list[QPushButton]] = [[]]
        for each in buttons:
            if sum(len(other.text()) + 6 for other in (*lines[-1], each)) > _LINE:
                lines.append([])
            lines[-1].append(each)
        answers.setLayout(containers.column(*(row(*line, STRETCH) for line in lines)))
        self._layout.replaceWidget(self._answers, answers)
        self._answers.hide()
        self._answers.deleteLater()
        self._answers = answers
        answers.setVisible(bool(buttons))


def _caption(label: str) -> str:
    """Cut a long answer in the middle, since its end may be what tells it from the next."""
    half = _LONGEST_CAPTION // 2
    return label if len(label) <= _LONGEST_CAPTION else f"{label[:half]}…{label[1 - half :]}"
