/* The files of page/, which build-aux/embed-page.sh joins. The data goes between the halves. */
#ifndef PROF_REPORT_PAGE_H
#define PROF_REPORT_PAGE_H

extern const unsigned char prof_page_before_data[], prof_page_after_data[];

#endif
