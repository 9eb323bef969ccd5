// SPDX-License-Identifier: GPL-2.0
/* Hits tracepoints of each of Qt's providers, with each kind of field, as Qt itself does. */
#include "qtcore_tracepoints_p.h"
#include "qtgui_tracepoints_p.h"
#include "qtopengl_tracepoints_p.h"
#include "qtwidgets_tracepoints_p.h"

int main()
{
	const QString name = QStringLiteral("\u20ac.png");
	QObject *receiver = reinterpret_cast<QObject *>(0x1000);

	Q_TRACE(qt_message_print, 1, "category", "function", nullptr, 7, name);
	Q_TRACE(QCoreApplication_notify_exit, true, false);
	Q_TRACE(QApplication_notify_entry, receiver, nullptr, 12);
	Q_TRACE(QImageReader_read_before_reading, nullptr, name);
	Q_TRACE(QOpenGLTextureCache_bindTexture_exit);
	Q_TRACE_SCOPE(QImage_copy, QRect(1, -2, 30, 40));
	return 0;
}
