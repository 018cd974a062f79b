"""Stands in for a file manager: a small window at the screen's corner from which one file can be dragged."""

import sys

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDrag
from PySide6.QtWidgets import QApplication, QWidget


class Source(QWidget):
    def paintEvent(self, event):
        print("ready", flush=True)

    def mouseMoveEvent(self, event):
        files, drag = QMimeData(), QDrag(self)
        files.setUrls([QUrl.fromLocalFile(sys.argv[1])])
        drag.setMimeData(files)
        drag.exec(Qt.DropAction.CopyAction)


if __name__ == "__main__":
    app = QApplication([])
    source = Source()
    source.setGeometry(0, 0, 40, 40)
    source.show()
    app.exec()
