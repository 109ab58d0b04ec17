#pragma once

#define HIGHWAVE_VERSION "0.2.0"
