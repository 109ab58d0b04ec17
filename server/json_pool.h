/* Free lists for jansson: a move makes and frees some 300 small values, far more than malloc keeps
 * at hand. They save about 8% of a move's CPU, which is needed to stay within 4 times the relay
 * (docs/figures.md). They are off under AddressSanitizer. */
#pragma once

/* Has jansson reuse them. Call it once, first of all. What jansson allocates may still be released
 * with free(). */
void json_pool_install(void);
