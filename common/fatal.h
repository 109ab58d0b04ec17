/* For what no caller can put right: no memory, or built-in data that does not fit the code. */
#pragma once

/* Ends the program. It has a file to itself, because libhighwave links a version that makes the
 * host program's call fail instead. */
_Noreturn void fatal(const char *cause);
