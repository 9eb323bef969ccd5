# SPDX-License-Identifier: MIT
"""The bridge from the logging module."""

from __future__ import annotations

import logging

from ._ltt import enabled, mark

# As typing.TYPE_CHECKING, which would double the time that importing takes
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._ltt import _Level

_PLAIN = logging.Formatter()


def _event_for(number: int) -> tuple[str, _Level]:
    if number < logging.INFO:
        return "logging:debug", "debug"
    if number < logging.WARNING:
        return "logging:info", "info"
    if number < logging.ERROR:
        return "logging:warning", "warning"
    if number < logging.CRITICAL:
        return "logging:error", "err"
    return "logging:critical", "crit"


class Handler(logging.Handler):
    """Writes each record as an event, from logging:debug to logging:critical.

    A record that no trace wants is not formatted.
    """

    def emit(self, record: logging.LogRecord) -> None:
        try:
            name, level = _event_for(record.levelno)
            if not enabled(name, level):
                return
            message = self.format(record) if self.formatter else record.getMessage()
            details = {}
            if record.exc_text:
                details["exception"] = record.exc_text
            elif record.exc_info and record.exc_info[0]:
                details["exception"] = _PLAIN.formatException(record.exc_info)
            if record.stack_info:
                details["stack"] = record.stack_info
            mark(name, level, logger=record.name, message=message, file=record.pathname,
                 line=record.lineno, function=record.funcName, **details)
        except Exception:
            self.handleError(record)
