/* A real browser for a test: headless Chromium, driven by its DevTools protocol over a pipe.
 * A script's error, a dialog, or a request for anything but the opened file fails the test. */
#ifndef REGSCOPE_TESTS_HTML_BROWSER_H
#define REGSCOPE_TESTS_HTML_BROWSER_H

#include "tests/harness/test.h"

/* Skips the test without chromium. */
void browser_start(void);
void browser_stop(void);
/* Loads the page afresh. `fragment` is "" or starts with `#`. */
void browser_open(const char *page, const char *fragment);

/* The value of a JavaScript expression, as a string. A promise is awaited. */
const char *browser_evaluate(const char *expression);
/* That of the first element that the CSS selector matches. */
const char *browser_text(const char *selector);
unsigned browser_count(const char *selector);

/* By its name in KeyboardEvent.key. */
void browser_press(const char *key);
/* With the mouse, at this fraction of the element's width. */
void browser_click(const char *selector, double across);

#endif
