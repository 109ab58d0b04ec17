#pragma once

#define HIGHWAVE_VERSION "0.1.0"
