#pragma once

#include <inertia/results.hpp>
