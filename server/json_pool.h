/* A move makes and frees some 300 small JSON values, far more than malloc keeps at hand. */
#pragma once

/* Has jansson reuse them. Call it once, first of all. What jansson allocates may still be released
 * with free(). */
void json_pool_install(void);
