#include "client/bot/arena/sprt.h"

#include "common/text.h"

#include <math.h>

enum { HALVINGS = 30 };

/* The count of a score that has not come yet, so that no hypothesis is impossible. */
static const double UNSEEN = 1e-3;

/* The log-likelihood of the likeliest distribution of scores that has this mean, less that of the
 * observed one. It gives score x the weight count / (1 + tilt * (x - mean)), for the tilt at which
 * the mean comes out right. */
static double fit(const int rounds[ROUND_SCORES], int elo)
{
    double mean = 1 / (1 + pow(10, -elo / 400.0)), low = -1 / (1 - mean), high = 1 / mean;
    double counts[ROUND_SCORES], offsets[ROUND_SCORES], tilt = 0, sum = 0;

    for (int i = 0; i < ROUND_SCORES; i++) {
        counts[i] = rounds[i] ? rounds[i] : UNSEEN;
        offsets[i] = i / (ROUND_SCORES - 1.0) - mean;
    }
    for (int step = 0; step < HALVINGS; step++) {
        double excess = 0;
        tilt = (low + high) / 2;
        for (int i = 0; i < ROUND_SCORES; i++)
            excess += counts[i] * offsets[i] / (1 + tilt * offsets[i]);
        *(excess > 0 ? &low : &high) = tilt;
    }
    for (int i = 0; i < ROUND_SCORES; i++)
        sum -= counts[i] * log1p(tilt * offsets[i]);
    return sum;
}

double sprt_llr(const struct sprt *sprt)
{
    return fit(sprt->rounds, sprt->elo[1]) - fit(sprt->rounds, sprt->elo[0]);
}

/* Wald's bounds. */
static double lower(const struct sprt *sprt)
{
    return log(sprt->beta / (1 - sprt->alpha));
}

static double upper(const struct sprt *sprt)
{
    return log((1 - sprt->beta) / sprt->alpha);
}

enum sprt_verdict sprt_verdict(const struct sprt *sprt)
{
    double llr = sprt_llr(sprt);

    return llr >= upper(sprt) ? SPRT_H1 : llr <= lower(sprt) ? SPRT_H0 : SPRT_UNDECIDED;
}

void sprt_print(const struct sprt *sprt, const char *first, const char *second, FILE *out)
{
    const enum sprt_verdict verdict = sprt_verdict(sprt);
    const struct phrase names[] = {text_format("%s", second), text_format("%s", first)};
    const int *rounds = sprt->rounds;

    fprintf(out, "\nSPRT of %s's lead: H0 %+d Elo, H1 %+d Elo, alpha %g, beta %g\n", names[1].text,
            sprt->elo[0], sprt->elo[1], sprt->alpha, sprt->beta);
    fprintf(out, "Pairs with 0, 0.5, 1, 1.5 and 2 points: %d, %d, %d, %d, %d\n", rounds[0],
            rounds[1], rounds[2], rounds[3], rounds[4]);
    fprintf(out, "LLR %.2f (bounds %.2f, %.2f). ", sprt_llr(sprt), lower(sprt), upper(sprt));
    if (verdict == SPRT_UNDECIDED)
        fputs("Undecided.\n", out);
    else if (sprt->elo[0] == -sprt->elo[1])
        fprintf(out, "H%d accepted: %s is stronger, unless the two are within %d Elo.\n", verdict,
                names[verdict].text, sprt->elo[1]);
    else
        fprintf(out, "H%d accepted: the lead is %s %+d Elo.\n", verdict,
                verdict == SPRT_H1 ? "above" : "below", sprt->elo[1 - verdict]);
}

json_t *sprt_json(const struct sprt *sprt)
{
    static const char *const verdicts[] = {"H0", "H1", NULL};
    const int *rounds = sprt->rounds;

    return json_pack("{si si sf sf s[iiiii] sf s[ff] ss?}", "elo0", sprt->elo[0], "elo1",
                     sprt->elo[1], "alpha", sprt->alpha, "beta", sprt->beta, "pentanomial",
                     rounds[0], rounds[1], rounds[2], rounds[3], rounds[4], "llr", sprt_llr(sprt),
                     "bounds", lower(sprt), upper(sprt), "accepted", verdicts[sprt_verdict(sprt)]);
}
