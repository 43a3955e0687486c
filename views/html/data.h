#ifndef REGSCOPE_VIEWS_HTML_DATA_H
#define REGSCOPE_VIEWS_HTML_DATA_H

#include "views/html/html.h"

#include <jansson.h>

/* A new reference to all that the page's script reads. */
json_t *page_data(const HtmlRequest *request);

#endif
