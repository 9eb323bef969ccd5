/* SPDX-License-Identifier: MIT */
#ifndef LTT_PYTHON_SPAN_H
#define LTT_PYTHON_SPAN_H

#include <Python.h>

extern PyTypeObject span_type;

#endif /* LTT_PYTHON_SPAN_H */
