"""Widgets made of other widgets."""

from PySide6.QtWidgets import QLayout, QSizePolicy, QSplitter, QVBoxLayout, QWidget


def boxed(layout: QLayout) -> QWidget:
    """A widget around a layout, so that it can be hidden, veiled or put in a tab."""
    box = QWidget()
    layout.setContentsMargins(0, 0, 0, 0)
    box.setLayout(layout)
    return box


def stacked(*parts: QWidget | QLayout) -> QWidget:
    """Parts one above the other. The last takes the spare room."""
    layout = QVBoxLayout()
    for part in parts:
        layout.addWidget(boxed(part) if isinstance(part, QLayout) else part, int(part is parts[-1]))
    return boxed(layout)


def beside(left: QWidget, right: QWidget, left_share: float = 0.5) -> QSplitter:
    splitter = QSplitter(childrenCollapsible=False)
    # Under a wrapping label, a panel's height follows its parts' hints, and a plot's would make it scroll.
    splitter.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
    splitter.setHandleWidth(10)
    splitter.addWidget(left)
    splitter.addWidget(right)
    splitter.setSizes([round(10_000 * left_share), round(10_000 * (1 - left_share))])
    return splitter
