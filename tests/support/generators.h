// Values for property tests.
#pragma once

#include <rapidcheck.h>

namespace tintwarp::test {

// From 0 up to `limit`, over that whole range from the first case on.
inline int anyBelow(int limit)
{
	return *rc::gen::resize(100, rc::gen::inRange(0, limit));
}

} // namespace tintwarp::test
