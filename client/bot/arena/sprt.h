/* The sequential probability ratio test of one entrant's lead over another. Its unit is a round,
 * since the results of two matches from one start are not independent. */
#pragma once

#include <jansson.h>

enum { ROUND_SCORES = 5 };

struct sprt {
    int elo[2];               /* the lead under H0 and under H1, in logistic Elo */
    double alpha, beta;       /* the chance of accepting H1 if H0 is true, and the reverse */
    int rounds[ROUND_SCORES]; /* by the first entrant's half points, 0 to 4 */
};

#define SPRT_USUAL ((struct sprt){{-20, 20}, 0.05, 0.05})

enum sprt_verdict { SPRT_H0, SPRT_H1, SPRT_UNDECIDED };

/* The log of the likelihood ratio of H1 to H0. */
double sprt_llr(const struct sprt *sprt);

enum sprt_verdict sprt_verdict(const struct sprt *sprt);

void sprt_print(const struct sprt *sprt, const char *first, const char *second, FILE *out);
json_t *sprt_json(const struct sprt *sprt);
