/* This machine's own addresses, as others on a LAN would use them. */
#pragma once

#include "common/os/address.h"

/* Those of interfaces that are up, without loopback and IPv6's link-local ones, the likeliest for a
 * friend first. Gives how many; the ports are 0. */
int interfaces_addresses(struct address *addresses, int max, bool ipv6_too);
