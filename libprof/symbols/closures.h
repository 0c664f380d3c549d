/* Lambdas and closures, as compilers name them. */
#ifndef PROF_SYMBOLS_CLOSURES_H
#define PROF_SYMBOLS_CLOSURES_H

#include "libprof/base/text.h"

/* What Valgrind calls an inlined function whose name it cannot find. */
#define PROF_UNKNOWN_INLINED "UnknownInlinedFun"

/* Whether an inlined frame's @name is one that many functions have: "operator()", "{closure#0}". */
bool prof_is_anonymous(const char *name);

/*
 * The function in which the closure called @closure is written, if the name of its @caller has the
 * closure's type: "f(int)" for "std::for_each<int*, f(int)::<lambda(int)> >". Otherwise empty.
 */
struct prof_span prof_enclosing_function(const char *closure, const char *caller);

#endif
