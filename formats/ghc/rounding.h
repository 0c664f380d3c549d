/* From the percentages of +RTS -p, which have one decimal, back to ticks and bytes. */
#ifndef PROF_FORMATS_GHC_ROUNDING_H
#define PROF_FORMATS_GHC_ROUNDING_H

#include "formats/ghc/report.h"

/* In thousandths of the header's totals. */
struct ghc_shares {
	int own[GHC_TOTALS], inherited[GHC_TOTALS];
};

/*
 * Give each node its own share of the totals. In a large program most rows read 0.0, and can add up
 * to much. What a node inherits beyond its rows goes to a new child, "(lost in rounding)".
 */
prof_error *prof_ghc_scale_shares(struct ghc_report *report, const struct ghc_shares *shares);

#endif
